// What the page shows. Each view returns its nodes; the file's text only ever becomes text nodes.

const work = new Work();
const state = {
  tier: DATA.tiers.length - 1, languages: new Set(LANGUAGES.keys()), concept: 0,
  queue: null, position: "", sounds: "", pages: 1, printing: false,
};
const tier = () => work.tiers[state.tier];
const isShown = (member) => state.languages.has(member.word.language);
const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const folded = (text) => text.normalize("NFD").replace(/[\p{M}ːˑ:]/gu, "").toLowerCase();
const DOUBTFUL = 0.7;
const BY_CONFIDENCE = WORDS.filter((word) => (word.confidence ?? 1) < DOUBTFUL)
  .sort((a, b) => a.confidence - b.confidence);
const LEAST_CERTAIN = new Set(BY_CONFIDENCE.slice(0, Math.ceil(WORDS.length / 20)));

function h(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

const link = (href, ...text) => h("a", { href }, text);
const button = (text, onclick) => !state.printing && h("button", { onclick }, text);
const note = (...text) => h("p", { className: "note" }, text);
const tag = (text, kind = "") => h("span", { className: `tag ${kind}` }, text);
const memberLink = (member, text) => link(`#sets/${state.tier}/${member.word.concept}/${member.id}`, text);
const patternLink = (number) => link(`#patterns/${state.tier}/${number}`, number);
const setName = (set) => (set ? `set ${set.label}` : "no set");

function paged(items, size, draw) {
  const shown = state.printing ? items : items.slice(0, size * state.pages);
  const more = () => { state.pages++; render(); };
  const rest = items.length - shown.length;
  return [draw(shown), rest > 0 && h("p", {}, button(`Show more (${rest.toLocaleString("en")} left)`, more))];
}

function list(titles, rows) {
  const head = titles.map((title) => (title instanceof Node ? title : h("th", {}, title)));
  const cell = (content) => (content instanceof HTMLTableCellElement ? content : h("td", {}, content));
  return h("table", { className: "list" }, h("thead", {}, h("tr", {}, head)),
    h("tbody", {}, rows.map((row) => h("tr", {}, row.map(cell)))));
}

function soundCell(element, sound, extra = "") {
  const colour = sound === GAP ? "gap" : `c${(SOUNDS.get(sound) ?? SOUNDS.get(sound.split("/")[0]))?.colour ?? ""}`;
  return h(element, { className: `sound ${colour} ${extra}` }, sound);
}

function reflexesOf(pattern) {
  const data = tier().data;
  return ((data.split ??= [])[pattern] ??= data.reflexes[pattern - 1].split(" "));
}

function memberCell(element, member, sound, column, extra = "") {
  if (member.marks[column] !== EXCEPTION) return soundCell(element, sound, extra);
  const pattern = member.set.columns[column], cell = soundCell(element, sound, `breaks ${extra}`);
  cell.title = `Pattern ${pattern} has ${reflexesOf(pattern)[member.word.language]} here`;
  return cell;
}

function inlineRow(member) {
  return h("span", { className: "row" }, cellsOf(member).map((sound, at) => memberCell("span", member, sound, at)));
}

function remarks(member) {
  const { word } = member, isChecked = work.checked.has(word.id);
  return [
    !isChecked && word.confidence !== null && word.confidence.toFixed(2),
    !isChecked && LEAST_CERTAIN.has(word) && tag("check", "check"),
    member.doubt && tag("?"), word.loan && tag("loan"),
    member.moved ? tag("moved", "moved") : isChecked && tag("checked"),
  ];
}

function morphemePlace(member) {
  const last = tier().ofWord[member.word.id].at(-1).morpheme;
  return last > 1 && h("span", { className: "note" }, ` ${member.morpheme}/${last}`);
}

function moveButton(member) {
  const element = button("move", () => openMove(member));
  return element && Object.assign(element, { id: `move-${member.id}` });
}

// Members of one set. `focus` is a column to stand out, and `target` a member.
function setTable(set, members, caption, { focus, target } = {}) {
  const rows = members.map(cellsOf), width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = [...Array(width).keys()].filter((at) => at === focus || rows.some((row) => (row[at] ?? GAP) !== GAP));
  const body = members.map((member, row) => h("tr", { className: member === target ? "target" : "" },
    h("th", { scope: "row" }, LANGUAGES[member.word.language]),
    h("td", {}, h("i", {}, member.word.form), morphemePlace(member)),
    columns.map((at) => memberCell("td", member, rows[row][at] ?? "", at, (focus ?? at) === at ? "" : "faded")),
    h("td", {}, remarks(member)), h("td", {}, moveButton(member))));
  const numbers = columns.map((at) => h("td", {}, set?.columns[at] ? patternLink(set.columns[at]) : ""));
  const className = `set${members.includes(target) ? " target" : ""}${members.length > 40 ? " long" : ""}`;
  return h("table", { className }, h("caption", {}, caption), h("tbody", {}, body),
    set?.columns.some(Boolean) && h("tfoot", {}, h("tr", {}, h("td", { colSpan: 2 }), numbers)));
}

// A concept's members by set: the largest first, and those in none last.
function setsOf(members) {
  const size = ([set, own]) => (set ? own.length : 0), groups = new Map();
  for (const member of members) (groups.get(member.set) ?? groups.set(member.set, []).get(member.set)).push(member);
  return [...groups].sort((a, b) => size(b) - size(a));
}

function otherConcepts(set, concept) {
  const others = [...new Map(set.members.map((member) => [member.word.concept, member]))].filter(([c]) => c !== concept);
  const links = others.map(([other, member], at) => [at ? ", " : "; also in ", memberLink(member, CONCEPTS[other])]);
  return links.length > 4 ? h("details", {}, h("summary", {}, `in ${count(links.length, "other concept")}`),
    links.map(([, each], at) => [at ? ", " : "", each])) : links;
}

function conceptView(concept, target) {
  const step = (to, text) => to in CONCEPTS && link(`#sets/${state.tier}/${to}`, text);
  const members = tier().ofConcept[concept].filter(isShown);
  const tables = setsOf(members).map(([set, own]) => (
    setTable(set, own, [setName(set), set?.wide && otherConcepts(set, concept)], { target })
  ));
  return [
    h("h2", {}, CONCEPTS[concept], h("span", { className: "steps" }, step(concept - 1, "← previous"), step(concept + 1, "next →"))),
    tables.length ? h("div", { className: "sets" }, tables) : note("The chosen languages have no word for this concept."),
  ];
}

function fellows(members, most) {
  const forms = [...new Set(members.map((member) => member.word.form))];
  return forms.slice(0, most).join(", ") + (forms.length > most ? ", …" : "");
}

// The concept's other sets with their members, the one that fits the member best first.
function alternatives(member) {
  const sounds = soundsOf(member);
  return setsOf(tier().ofConcept[member.word.concept]).filter(([set]) => set && !isIn(member, set))
    .map(([set, members]) => ({ set, members, score: fit(sounds, set).score })).sort((a, b) => b.score - a.score);
}

function isIn({ word, morpheme }, set) {
  return tier().ofWord[word.id].some((other) => other.set === set && other.morpheme === morpheme);
}

function company(member) {
  const others = member.set?.members.filter((other) => other.word !== member.word) ?? [];
  if (others.length) return h("i", {}, fellows(others, 3));
  const [closest] = alternatives(member);
  return h("span", { className: "note" }, "alone",
    closest?.score > 0 && [`; most like ${setName(closest.set)}: `, h("i", {}, fellows(closest.members, 2))]);
}

function wordList(words, canConfirm) {
  const rows = words.flatMap((word) => tier().ofWord[word.id].map((member, at, all) => [
    at ? "" : memberLink(member, CONCEPTS[word.concept]), at ? "" : LANGUAGES[word.language],
    [h("i", {}, word.form), morphemePlace(member)], inlineRow(member), memberLink(member, setName(member.set)),
    company(member), remarks(member),
    h("td", { className: "row" }, moveButton(member), " ", canConfirm && !at && all.some((each) => each.set)
      && button("it is right", () => edit({ members: all.map((each) => each.id) }))),
  ]));
  return list(["concept", "language", "word", "sounds", "set", "with", "", ""], rows);
}

function searchView(query) {
  const terms = folded(query).split(/\s+/).filter(Boolean), [languages, concepts] = [LANGUAGES, CONCEPTS].map((names) => names.map(folded));
  const found = WORDS.filter((word) => state.languages.has(word.language) && terms.every((term) => (
    (word.folded ??= folded(word.form)).includes(term) || concepts[word.concept].includes(term)
    || languages[word.language].includes(term)
    || tier().ofWord[word.id].some(({ set }) => set && (set.folded ??= folded(set.label)) === term)
  )));
  return [h("h2", {}, `${count(found.length, "word")} found`), found.length > 0 && paged(found, 50, wordList)];
}

// Each queue gives a word's urgency from its members; it lists those above 0.
const QUEUES = new Map([
  ["least certain", (members, word) => (members.some((member) => member.doubt) ? 2 : DOUBTFUL - (word.confidence ?? 1))],
  ["breaking patterns", (members) => {
    const marks = members.map((member) => member.marks).join(""), times = (mark) => marks.split(mark).length - 1;
    return marks.includes(EXCEPTION) ? times(EXCEPTION) / (times(EXCEPTION) + times(REGULAR) + 1) : 0;
  }],
  ["in no set", (members) => Number(members.some((member) => !member.set && member.row))],
]);

function queueView() {
  const open = WORDS.filter((word) => state.languages.has(word.language) && !work.checked.has(word.id));
  const queues = new Map([...QUEUES].map(([name, urgency]) => [name,
    open.map((word) => [urgency(tier().ofWord[word.id], word), word]).filter(([value]) => value > 0)]));
  state.queue ??= [...queues].find(([, words]) => words.length)?.[0] ?? "least certain";
  const words = queues.get(state.queue).sort((a, b) => b[0] - a[0]).map(([, word]) => word);
  const options = [...queues].map(([name, own]) => new Option(`${name} (${own.length.toLocaleString("en")})`, name));
  return [
    h("h2", {}, `Words to check: ${state.queue}`),
    h("p", { className: "controls" }, chooser("queue", "Queue", options), " A word leaves when it is moved or confirmed."),
    words.length ? paged(words, 50, (shown) => wordList(shown, true)) : note("There are none."),
  ];
}

function chooser(setting, label, options) {
  const onchange = (event) => change({ [setting]: event.target.value });
  return Object.assign(h("select", { id: `choose-${setting}`, ariaLabel: label, onchange }, options), { value: state[setting] });
}

// Each pattern's columns, and the words in the chosen languages that show it or break it.
function patternsNow() {
  const patterns = tier().data.positions.map((position, at) => ({ number: at + 1, position, sites: [], words: 0, exceptions: [] }));
  for (const set of tier().sets) {
    const members = set.members.filter(isShown);
    set.columns.forEach((number, column) => {
      const own = number ? members.filter((member) => (member.marks[column] ?? " ") !== " ") : [];
      if (!own.length) return;
      const pattern = patterns[number - 1], exceptions = own.filter((member) => member.marks[column] === EXCEPTION);
      pattern.sites.push({ set, column, members: own });
      pattern.words += own.length - exceptions.length;
      pattern.exceptions.push(...exceptions.map((member) => ({ member, column })));
    });
  }
  return patterns;
}

// On paper, many languages do not fit side by side, so they go into several tables.
function patternTable(patterns) {
  const all = [...LANGUAGES.keys()].filter((language) => state.languages.has(language));
  const width = state.printing ? 20 : all.length, tables = [];
  for (let start = 0; start < all.length; start += width) {
    const languages = all.slice(start, start + width);
    const titles = languages.map((language) => h("th", { className: "language", title: LANGUAGES[language] }, LANGUAGES[language]));
    tables.push(list(["pattern", "position", "count", "words", "exceptions", ...titles], patterns.map((pattern) => [
      patternLink(pattern.number), h("td", { className: "row" }, pattern.position),
      ...[pattern.sites.length, pattern.words, pattern.exceptions.length].map((n) => h("td", { className: "number" }, n)),
      ...languages.map((language) => soundCell("td", reflexesOf(pattern.number)[language])),
    ])));
  }
  return tables;
}

function patternsView() {
  const wanted = state.sounds.normalize().split(/\s+/).filter(Boolean);
  const has = ({ number }, sound) => reflexesOf(number).some((reflex, language) => (
    state.languages.has(language) && (reflex === sound || reflex.split("/").includes(sound))
  ));
  const patterns = patternsNow()
    .filter((each) => each.sites.length && each.position.includes(state.position) && wanted.every((sound) => has(each, sound)))
    .sort((a, b) => b.sites.length - a.sites.length);
  const kinds = new Set(["consonant", "vowel", ...[...tier().data.positions].sort()]);
  const oninput = (event) => event.isComposing || change({ sounds: event.target.value });
  return [
    h("h2", {}, count(patterns.length, "correspondence pattern")),
    h("p", { className: "controls" },
      chooser("position", "Position", [new Option("any position", ""), [...kinds].map((kind) => new Option(kind))]), " ",
      h("input", { id: "sounds", value: state.sounds, placeholder: "With the sounds, as: p h", ariaLabel: "Sounds", oninput })),
    note("The count is of alignment columns. An empty cell means that the language has no word in them; a/e is a tie."),
    patterns.length > 0 && paged(patterns, state.languages.size > 80 ? 25 : 50, patternTable),
  ];
}

function patternView(number) {
  const pattern = patternsNow()[number - 1];
  const exceptions = pattern.exceptions.map(({ member, column }) => [
    memberLink(member, CONCEPTS[member.word.concept]), LANGUAGES[member.word.language], h("i", {}, member.word.form),
    soundCell("td", cellsOf(member)[column]), soundCell("td", reflexesOf(number)[member.word.language]), inlineRow(member), moveButton(member),
  ]);
  const table = ({ set, column, members }) => {
    const concepts = [...new Set(members.map((member) => CONCEPTS[member.word.concept]))];
    const caption = `${concepts.slice(0, 3).join(", ")}${concepts.length > 3 ? ", …" : ""}: ${setName(set)}`;
    return setTable(set, members, memberLink(members[0], caption), { focus: column });
  };
  return [
    h("h2", {}, `Pattern ${number}: ${pattern.position}`), patternTable([pattern]),
    h("h3", {}, `${count(exceptions.length, "word")} against it`),
    exceptions.length > 0 && paged(exceptions, 25, (rows) => list(["concept", "language", "word", "has", "expected", "sounds", ""], rows)),
    h("h3", {}, "Its sets"),
    paged(pattern.sites, state.languages.size > 80 ? 6 : 20, (sites) => h("div", { className: "sets" }, sites.map(table))),
  ];
}

function moveDialog(member) {
  const { word } = member, ofConcept = tier().ofConcept[word.concept];
  const mates = ofConcept.filter((other) => member.set && other.set === member.set);
  const together = h("input", { type: "checkbox", id: "together" });
  const choice = (to, ...text) => button(text, () => {
    const members = (together.checked ? mates : [member]).filter((each) => to < 0 || !isIn(each, tier().sets[to]));
    edit({ members: members.map((each) => each.id), to });
  });
  const facts = DATA.table.map((column, at) => [TITLES[at], valueAt(column, word.id + 1)]).filter(([, text]) => text);
  return [
    h("h2", {}, `${LANGUAGES[word.language]} `, h("i", {}, word.form), ` ‘${CONCEPTS[word.concept]}’`),
    h("p", {}, inlineRow(member), ` is in ${setName(member.set)}. Move it to:`),
    h("div", { className: "targets" },
      alternatives(member).map(({ set, members }) => choice(set.id, h("strong", {}, setName(set)), ` (${members.length}) `, h("i", {}, fellows(members, 6))))),
    h("p", {}, choice(NEW_SET, "A new set"), " ", member.set && choice(NO_SET, "No set"), " ",
      button("Cancel", () => document.getElementById("move").close())),
    mates.length > 1 && h("p", {}, h("label", {}, together, ` Move all ${mates.length} of ${setName(member.set)} for this concept`)),
    h("details", { className: "note" }, h("summary", {}, "Its row, before any edit"), list(["column", "value"], facts)),
  ];
}
