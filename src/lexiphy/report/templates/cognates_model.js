// The words and their sets; the user's edits; the table that is saved.
// The sets are always the page's own data with a list of edits applied in order.

const SOURCE = document.getElementById("data");
const DATA = JSON.parse(SOURCE.textContent);
const GAP = "-", NO_SET = -1, NEW_SET = -2, EXCEPTION = "!", REGULAR = ".";
const LANGUAGES = DATA.words.language.values, CONCEPTS = DATA.words.concept.values;
const SOUNDS = new Map(DATA.sounds.map(([sound, colour, sca]) => [sound, { colour, sca }]));
const TITLES = DATA.table.map((column) => valueAt(column, 0));
const WORDS = DATA.words.form.codes.map((_, id) => ({
  id,
  language: DATA.words.language.codes[id],
  concept: DATA.words.concept.codes[id],
  form: valueAt(DATA.words.form, id),
  loan: valueAt(DATA.words.loan, id),
  confidence: DATA.confidence?.[id] ?? null,
}));
const HIGHEST_LABEL = DATA.tiers.flatMap((tier) => tier.labels)
  .reduce((most, label) => (/^-?\d{1,15}$/.test(label) ? Math.max(most, Math.abs(label)) : most), 0);

function valueAt(column, row) {
  return column.values[column.codes[row]];
}

function cellsOf(member) {
  return member.row ? member.row.split(" ") : [];
}

function soundsOf(member) {
  return cellsOf(member).filter((cell) => cell !== GAP);
}

// The sets of whole words, or of morphemes. A member is a word or a morpheme in one set, or none.
class Tier {
  constructor(data) {
    this.data = data;
    this.sets = data.labels.map((label, id) => (
      { id, label, wide: data.wide[id], columns: data.columns[id], members: [], tokens: new Map() }
    ));
    this.ofWord = WORDS.map(() => []);
    this.ofConcept = CONCEPTS.map(() => []);
    this.rewritten = new Set();
    const { word, morpheme, set, doubt, token, marks, row } = data.members;
    this.members = word.map((_, id) => ({
      id, word: WORDS[word[id]], morpheme: morpheme[id], set: this.sets[set[id]] ?? null,
      doubt: valueAt(doubt, id), row: valueAt(row, id), marks: valueAt(marks, id), moved: false,
    }));
    for (const member of this.members) {
      member.set?.members.push(member);
      member.set?.tokens.set(member.word.concept, valueAt(token, member.id));
      this.ofWord[member.word.id].push(member);
      this.ofConcept[member.word.concept].push(member);
    }
  }

  newSet(label) {
    const id = this.sets.length;
    return (this.sets[id] = { id, label, wide: false, columns: [], members: [], tokens: new Map() });
  }

  move(member, target) {
    const source = member.set, sounds = soundsOf(member);
    if (source) {
      source.members = source.members.filter((other) => other !== member);
      const rows = source.members.map(cellsOf);
      const filled = (column) => rows.some((row) => (row[column] ?? GAP) !== GAP);
      this.rearrange(source, [...source.columns.keys()].filter(filled));
    }
    Object.assign(member, { set: target, row: sounds.join(" "), marks: "", moved: true });
    if (target && sounds.length) {
      const { columns, cells } = fit(sounds, target);
      this.rearrange(target, columns);
      member.row = cells.join(" ");
    }
    target?.members.push(member);
    this.rewritten.add(member.word.id);
  }

  // Give a set these of its columns; -1 is a new one.
  rearrange(set, columns) {
    if (columns.length === set.columns.length) return;
    set.columns = columns.map((column) => set.columns[column] ?? 0);
    for (const member of set.members.filter((each) => each.row)) {
      const cells = cellsOf(member), marks = member.marks;
      member.row = columns.map((column) => cells[column] ?? GAP).join(" ");
      member.marks = columns.map((column) => marks[column] ?? " ").join("");
      this.rewritten.add(member.word.id);
    }
  }

  // A word's cells in the saved table, as wordlists/judgments.py reads them.
  cells(word) {
    const members = this.ofWord[word.id], { labelColumn, alignmentColumn, scopeColumn } = this.data;
    const token = ({ set, doubt }) => (set.tokens.get(word.concept) ?? set.label) + (doubt ? "?" : "");
    const places = [];
    for (const member of members) {
      const place = (places[Math.max(member.morpheme - 1, 0)] ??= []);
      if (member.set) place.push(member);
    }
    const [comma, nothing, between] = this.data.partial ? [",", "0", " + "] : [", ", "", " | "];
    const labels = Array.from(places, (place = []) => place.map(token).join(comma) || nothing);
    const rows = Array.from(places, (place = []) => place.map((each) => each.row).join(between));
    const isJudged = members.some((member) => member.set);
    return [
      [labelColumn, isJudged ? labels.join(" ") : ""],
      [alignmentColumn, members.some((each) => each.set && each.row) ? rows.join(between).trim() : ""],
      [scopeColumn, members.some((member) => member.set?.wide) ? DATA.listWide : ""],
    ];
  }
}

// Align sounds to a set's columns, by SCA's scores for their classes. The columns keep their order.
function fit(sounds, set) {
  const rows = [...new Set(set.members.map((member) => member.row))].filter(Boolean).map((row) => row.split(" "));
  const profile = set.columns.map((_, at) => rows.map((row) => row[at]).filter((cell) => cell !== GAP));
  const score = (a, b) => DATA.scores[SOUNDS.get(a).sca][SOUNDS.get(b).sca] + (a === b);
  const paired = (sound, column) => column.reduce((sum, other) => sum + score(sound, other), 0) / column.length;
  const best = [];
  for (let i = 0; i <= sounds.length; i++) {
    best.push([]);
    for (let j = 0; j <= profile.length; j++) {
      const steps = [];
      if (j) steps.push([best[i][j - 1][0] - (2 * profile[j - 1].length) / rows.length, 0, 1]);
      if (i) steps.push([best[i - 1][j][0] - 2, 1, 0]);
      if (i && j) steps.push([best[i - 1][j - 1][0] + paired(sounds[i - 1], profile[j - 1]), 1, 1]);
      best[i].push(steps.reduce((a, b) => (b[0] > a[0] ? b : a), steps[0] ?? [0]));
    }
  }
  const columns = [], cells = [];
  for (let i = sounds.length, j = profile.length; i || j;) {
    const [, takesSound, takesColumn] = best[i][j];
    cells.unshift(takesSound ? sounds[--i] : GAP);
    columns.unshift(takesColumn ? --j : -1);
  }
  return { score: best.at(-1).at(-1)[0], columns, cells };
}

// An edit is {tier, members, to}. Without `to`, it confirms the members where they are.
class Work {
  constructor() {
    this.key = `lexiphy-${SOURCE.dataset.key}`;
    this.undone = [];
    this.isKept = true;
    this.load();
  }

  load() {
    try {
      const { edits, saved } = JSON.parse(localStorage.getItem(this.key)) ?? { edits: [], saved: "[]" };
      Object.assign(this, { edits, saved }).replay();
    } catch {
      Object.assign(this, { edits: [], saved: "[]" }).replay();
    }
  }

  store() {
    try {
      localStorage.setItem(this.key, JSON.stringify({ edits: this.edits, saved: this.saved }));
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }

  replay() {
    this.tiers = DATA.tiers.map((data) => new Tier(data));
    this.checked = new Set();
    this.lastLabel = HIGHEST_LABEL;
    this.edits.forEach((edit) => this.apply(edit));
  }

  apply({ tier: number, members, to }) {
    const tier = this.tiers[number];
    const target = to === NEW_SET ? tier.newSet(String(++this.lastLabel)) : tier.sets[to] ?? null;
    for (const member of members.map((id) => tier.members[id])) {
      if (to !== undefined) tier.move(member, target);
      if (member.doubt) tier.rewritten.add(member.word.id);
      member.doubt = false;
      if (to === NO_SET) this.checked.delete(member.word.id);
      else this.checked.add(member.word.id);
    }
  }

  add(edit) {
    this.apply(edit);
    this.edits.push(edit);
    this.undone = [];
    this.store();
  }

  undo() {
    if (!this.edits.length) return;
    this.undone.push(this.edits.pop());
    this.replay();
    this.store();
  }

  redo() {
    if (!this.undone.length) return;
    this.edits.push(this.undone.pop());
    this.apply(this.edits.at(-1));
    this.store();
  }

  get isSaved() {
    return JSON.stringify(this.edits) === this.saved;
  }

  markSaved() {
    this.saved = JSON.stringify(this.edits);
    this.store();
  }

  // The whole table as TSV. A cell that no edit touched is as lexiphy wrote it.
  table() {
    const rows = DATA.table[0].codes.map((_, row) => DATA.table.map((column) => valueAt(column, row)));
    const formula = new RegExp(`^(?=${DATA.formula})`, "s");
    const write = (word, title, text) => {
      if (TITLES.includes(title)) rows[word + 1][TITLES.indexOf(title)] = text.replace(formula, "'");
    };
    for (const tier of this.tiers) {
      for (const word of tier.rewritten) tier.cells(WORDS[word]).forEach((cell) => write(word, ...cell));
    }
    if (DATA.confidence) this.checked.forEach((word) => write(word, "confidence", "1"));
    const quoted = (cell) => (/["\t\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    return rows.map((row) => `${row.map(quoted).join("\t")}\n`).join("");
  }
}
