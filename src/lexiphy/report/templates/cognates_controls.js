// The address, the toolbar and the keys. The address is #view/tier/concept or pattern/member.

const byId = (id) => document.getElementById(id);
const fill = (id, ...nodes) => byId(id).replaceChildren(...h("div", {}, nodes).childNodes);

function place() {
  const [view, ...numbers] = location.hash.slice(1).split("/");
  const [kind, item, member] = numbers.map(Number);
  return { view: ["queue", "patterns"].includes(view) ? view : "sets", kind, item, member };
}

function mainView({ view, item, member }, query) {
  if (query) return searchView(query);
  if (view === "queue") return queueView();
  if (view === "patterns") return item - 1 in tier().data.positions ? patternView(item) : patternsView();
  if (state.printing) return CONCEPTS.map((_, concept) => conceptView(concept));
  const target = tier().members[member];
  return CONCEPTS.length > 0 && conceptView(state.concept, target?.word.concept === state.concept ? target : undefined);
}

function render() {
  const here = place(), query = byId("search").value.trim(), focused = document.activeElement;
  const { id, selectionStart } = focused ?? {};
  fill("main", mainView(here, query));
  if (id && !focused.isConnected) {
    byId(id)?.focus({ preventScroll: true });
    byId(id)?.setSelectionRange?.(selectionStart, selectionStart);
  }
  for (const each of byId("views").children) each.ariaCurrent = each.hash === `#${here.view}` ? "page" : null;
  byId("index").hidden = here.view !== "sets";
  if (here.view === "sets") renderIndex(folded(query));
  renderStatus();
}

function renderIndex(query) {
  const matching = [...CONCEPTS.keys()].filter((concept) => folded(CONCEPTS[concept]).includes(query));
  fill("index", (matching.length ? matching : [...CONCEPTS.keys()]).map((concept) => {
    const sets = new Set(tier().ofConcept[concept].filter((each) => each.set && isShown(each)).map((each) => each.set));
    const entry = link(`#sets/${state.tier}/${concept}`, h("span", {}, CONCEPTS[concept]), h("small", { title: "sets" }, sets.size));
    return Object.assign(entry, { ariaCurrent: concept === state.concept ? "page" : null });
  }));
}

function renderStatus() {
  const sets = count(tier().sets.filter((set) => set.members.length).length, "set"), edits = count(work.edits.length, "edit");
  const chosen = state.languages.size < LANGUAGES.length ? `${state.languages.size} of ` : "";
  const languages = chosen + count(LANGUAGES.length, "language");
  fill("summary", `${count(WORDS.length, "word")}, ${languages}, ${count(CONCEPTS.length, "concept")}, `,
    `${sets} of ${tier().data.partial ? "morphemes" : "whole words"}`, work.edits.length ? `, after ${edits}.` : ".");
  byId("filter").firstElementChild.textContent = languages;
  const unsaved = work.isKept ? "not saved" : "not saved, and this browser cannot keep them";
  fill("status", work.isSaved ? work.edits.length > 0 && `${edits}, saved` : `${edits}, ${unsaved}`);
  byId("status").className = work.isSaved ? "" : "failed";
  byId("undo").disabled = !work.edits.length;
  byId("redo").disabled = !work.undone.length;
  byId("tier").value = state.tier;
}

function change(settings) {
  Object.assign(state, { pages: 1 }, settings);
  render();
}

function arrive() {
  const { view, kind, item } = place(), index = byId("index");
  byId("search").value = "";
  byId("move").close();
  change({ tier: kind in DATA.tiers ? kind : state.tier, concept: view === "sets" && item in CONCEPTS ? item : state.concept });
  const current = index.querySelector("[aria-current]"), above = (current?.offsetTop ?? 0) - index.scrollTop;
  if (above < 0 || above > index.clientHeight - 30) index.scrollTop += above - index.clientHeight / 2;
  scrollTo(0, 0);
  document.querySelector("tr.target")?.scrollIntoView({ block: "center" });
}

function go(address) {
  if (location.hash === address) arrive();
  else location.hash = address;
}

function openMove(member) {
  fill("move", moveDialog(member));
  byId("move").showModal();
}

function edit(what) {
  byId("move").close();
  work.add({ tier: state.tier, ...what });
  render();
}

function save() {
  const href = URL.createObjectURL(new Blob([work.table()], { type: "text/tab-separated-values" }));
  h("a", { href, download: byId("save").dataset.file }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  work.markSaved();
  renderStatus();
}

function setUpFilter() {
  const boxes = LANGUAGES.map(() => h("input", { type: "checkbox", checked: true }));
  const labels = boxes.map((box, at) => h("label", {}, box, " ", LANGUAGES[at]));
  const update = () => change({ languages: new Set([...boxes.keys()].filter((at) => boxes[at].checked)) });
  const tickListed = (checked) => () => {
    boxes.forEach((box, at) => { if (!labels[at].hidden) box.checked = checked; });
    update();
  };
  fill("languages", labels);
  byId("languages").onchange = update;
  byId("all").onclick = tickListed(true);
  byId("none").onclick = tickListed(false);
  byId("find-language").oninput = ({ target }) => labels.forEach((label, at) => {
    label.hidden = !folded(LANGUAGES[at]).includes(folded(target.value));
  });
}

function onKey(event) {
  const key = event.key.toLowerCase(), isTyping = event.target.matches("select, input:not([type=checkbox])");
  const step = { arrowleft: -1, arrowright: 1 }[key], command = event.ctrlKey || event.metaKey;
  if (byId("move").open || event.altKey) return;
  if (command && key === "s") save();
  else if (key === "escape" && byId("filter").open) byId("filter").open = false;
  else if (isTyping) return;
  else if (command && key === "z") byId(event.shiftKey ? "redo" : "undo").click();
  else if (!command && key === "/") byId("search").focus();
  else if (!command && place().view === "sets" && state.concept + step in CONCEPTS) go(`#sets/${state.tier}/${state.concept + step}`);
  else return;
  event.preventDefault();
}

function onClick({ target }) {
  if (!byId("filter").contains(target)) byId("filter").open = false;
  // Search results may link to the address that the page already has.
  if (target.closest("a")?.hash && target.closest("a").hash === location.hash) arrive();
}

function setUpPrinting() {
  let wasOpen;
  byId("print").onclick = () => print();
  addEventListener("beforeprint", () => {
    [wasOpen, byId("legend").open, state.printing] = [byId("legend").open, true, true];
    render();
  });
  addEventListener("afterprint", () => {
    [byId("legend").open, state.printing] = [wasOpen, false];
    render();
  });
}

fill("tier", DATA.tiers.map((data, at) => new Option(data.partial ? "morphemes" : "whole words", at)));
byId("tier").hidden = DATA.tiers.length < 2;
byId("tier").onchange = ({ target }) => go(`#${place().view}/${target.value}${place().view === "sets" ? `/${state.concept}` : ""}`);
byId("search").oninput = () => change({});
byId("undo").onclick = () => { work.undo(); render(); };
byId("redo").onclick = () => { work.redo(); render(); };
byId("save").onclick = save;
setUpFilter();
setUpPrinting();
addEventListener("keydown", onKey);
addEventListener("click", onClick);
addEventListener("hashchange", arrive);
addEventListener("beforeunload", (event) => { if (!work.isKept && !work.isSaved) event.preventDefault(); });
// The same page, edited in another tab.
addEventListener("storage", ({ key }) => {
  if (key !== work.key) return;
  work.undone = [];
  work.load();
  byId("move").close();
  render();
});
arrive();
