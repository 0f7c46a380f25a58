"use strict";

// Empty cells come last in either direction. Numbers start with the largest, text with A.
function sortBy(heading) {
  const isNumber = heading.classList.contains("number");
  const before = heading.getAttribute("aria-sort");
  const descending = before ? before === "ascending" : isNumber;
  const body = heading.closest("table").tBodies[0];
  const text = row => row.cells[heading.cellIndex].textContent;
  const value = cell => Number(cell.replace("inf", "Infinity"));
  const compare = isNumber ? (a, b) => value(a) - value(b) : new Intl.Collator("en", { numeric: true }).compare;
  body.append(...[...body.rows].sort((a, b) =>
    !text(a) - !text(b) || (descending ? -1 : 1) * compare(text(a), text(b))));
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

for (const heading of document.querySelectorAll("details th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sortBy(heading));
}

// For browsers whose style sheets cannot open a folded table on paper.
let folded = [];
addEventListener("beforeprint", () => {
  folded = [...document.querySelectorAll("details:not([open])")];
  for (const table of folded) table.open = true;
});
addEventListener("afterprint", () => {
  for (const table of folded) table.open = false;
});

const reading = new IntersectionObserver(changes => {
  for (const { target, isIntersecting } of changes) {
    const link = document.querySelector(`nav a[href="#${target.id}"]`);
    link.ariaCurrent = isIntersecting ? "true" : null;
  }
}, { rootMargin: "-20% 0px -79% 0px" });
for (const section of document.querySelectorAll("section")) reading.observe(section);
