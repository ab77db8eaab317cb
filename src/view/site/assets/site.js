// Sorts and filters tables, marks the edits in them, and finds commits. The only markup that it parses is the
// site's own rows, which html/table.c escaped.
"use strict";

const FEWEST_ROWS_TO_FILTER = 8;
const MAX_ALIGNMENT_CELLS = 4e6;
const MOST_COMMITS_FOUND = 100;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, label, action) {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", action);
  return made;
}

// Choices. They are kept in the address, so that Back, a reload and a copied link all show the same rows.

const choices = new URLSearchParams(location.search);
const choiceWatchers = [];
let addressTimer = 0;

function saveChoices() {
  clearTimeout(addressTimer);
  addressTimer = 0;
  const address = new URL(location);
  address.search = choices;
  history.replaceState(null, "", address);
}

// Browsers refuse more than a few changes of address a second, so typing saves only now and then.
function choose(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value) choices.set(name, value);
    else choices.delete(name);
  }
  addressTimer ||= setTimeout(saveChoices, 300);
  choiceWatchers.forEach((watcher) => watcher());
}

for (const leaving of ["click", "contextmenu", "submit", "beforeunload"]) {
  addEventListener(leaving, () => addressTimer && saveChoices());
}

function bindToChoice(control, name) {
  const show = () => (control.value = choices.get(name) ?? "");
  control.setAttribute("autocomplete", "off");
  control.addEventListener("input", () => choose({ [name]: control.value }));
  choiceWatchers.push(() => control.value === (choices.get(name) ?? "") || show());
  show();
  return control;
}

function filterBox(name) {
  return bindToChoice(Object.assign(element("input"), { type: "search", placeholder: "Filter", ariaLabel: "Filter" }), name);
}

const wordsOf = (text) => (text ?? "").toLowerCase().split(/\s+/).filter(Boolean);

// Differences

// The index pairs, in order, whose scores have the greatest sum. A score of 0 is no pair.
function align(a, b, scoreOf) {
  const best = Array.from({ length: a.length + 1 }, () => new Uint32Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      best[i][j] = Math.max(best[i + 1][j + 1] + scoreOf(a[i], b[j]), best[i + 1][j], best[i][j + 1]);
    }
  }
  const pairs = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const score = scoreOf(a[i], b[j]);
    if (best[i][j] === best[i + 1][j + 1] + score) {
      if (score) pairs.push([i, j]);
      [i, j] = [i + 1, j + 1];
    } else if (best[i][j] === best[i + 1][j]) i++;
    else j++;
  }
  return pairs;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\])'|[\p{L}\p{N}_$]+|\s+|[^]/gu;
const KEYWORDS = new Set(
  `abstract assert boolean break byte case catch char class continue default do double else enum extends final
   finally float for if implements import instanceof int interface long native new package private protected public
   record return short static super switch synchronized this throw throws transient try var void volatile while
   yield`.split(/\s+/),
);

const tokensOf = (code) => code.match(TOKEN) ?? [];

function colourOf(token) {
  if (/^\/[/*]/.test(token)) return "comment";
  if (/^(["'].|\d|(true|false|null)$)/.test(token)) return "literal";
  return KEYWORDS.has(token) ? "keyword" : "";
}

// Marks the tokens whose indexes are not in `kept`.
function showTokens(parent, tokens, kept) {
  parent.replaceChildren();
  let mark = null;
  tokens.forEach((token, index) => {
    const colour = colourOf(token);
    if (kept.has(index)) mark = null;
    else if (token.includes("\n") && !token.trim()) mark = null;
    else if (!mark && token.trim()) mark = parent.appendChild(element("mark"));
    (mark ?? parent).append(colour ? element("span", colour, token) : token);
  });
}

// Marks what differs between the <del> and the <ins> of an edit. Code that is too long for that stays plain.
function markEdit(edit) {
  const nodes = [edit.querySelector("del"), edit.querySelector("ins")];
  const [before, after] = nodes.map((node) => tokensOf(node.textContent));
  if (before.length * after.length > MAX_ALIGNMENT_CELLS) return;
  const common = align(before, after, (a, b) => (a !== b ? 0 : a.trim() ? 8 : 1));
  showTokens(nodes[0], before, new Set(common.map(([i]) => i)));
  showTokens(nodes[1], after, new Set(common.map(([, j]) => j)));
}

// Rows. They stay markup until they are shown, since a table may have very many.

const TAG = /<(?:"[^"]*"|[^">])*>/g;
const ENTITIES = { "&lt;": "<", "&gt;": ">", "&amp;": "&", "&quot;": '"', "&apos;": "'", "&#39;": "'", "&nbsp;": " " };
const plainText = (html) => html.replace(TAG, "").replace(/&#?\w+;/g, (entity) => ENTITIES[entity] ?? "");

class Row {
  constructor(html, node) {
    this.html = html;
    this.node = node;
  }

  attribute(name) {
    return this.html.split("<td", 1)[0].match(` ${name}="([^"]*)"`)?.[1] ?? "";
  }

  get cells() {
    return this.html.split(/(?=<td[ >])/).slice(1);
  }

  hasTag(tag) {
    return (this.tags ??= this.attribute("data-tags")).includes(` ${tag} `);
  }

  // A cell that names a type is not searched, or "Move Method" would find "Extract And Move Method".
  hasWords(words) {
    if (!words.length) return true;
    const searched = () => this.cells.filter((cell) => !cell.startsWith('<td class="kind')).map(plainText);
    this.text ??= [this.attribute("data-keywords"), ...searched()].join(" ").toLowerCase();
    return words.every((word) => this.text.includes(word));
  }

  show(titles) {
    if (this.isDressed) return this.node;
    this.isDressed = true;
    this.node ??= Object.assign(element("template"), { innerHTML: this.html }).content.firstChild;
    this.node.querySelectorAll(".edit").forEach(markEdit);
    [...this.node.cells].forEach((cell, column) => (cell.dataset.title = titles[column]));
    return this.node;
  }
}

// A page on disk may not fetch a file, but it may run a script.
function loadRows(address) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(element("script"), { src: address });
    script.addEventListener("load", () => resolve(script.rows.map((html) => new Row(html))));
    script.addEventListener("error", () => reject(new Error(`${address} is missing`)));
    document.head.append(script);
  });
}

function sortRows(rows, column, isNumber, direction) {
  const collator = new Intl.Collator("en");
  const keyed = rows.map((row) => {
    const text = plainText(row.cells[column]);
    return { row, key: isNumber ? parseFloat(text.replaceAll(",", "")) || 0 : text };
  });
  keyed.sort((a, b) => direction * (isNumber ? a.key - b.key : collator.compare(a.key, b.key)));
  return keyed.map(({ row }) => row);
}

// Tables

class DataTable {
  constructor(frame, number) {
    const table = frame.querySelector("table");
    const rest = frame.querySelector(".rest");
    const suffix = (value) => (value > 1 ? value : "");
    this.frame = frame;
    this.body = table.tBodies[0];
    this.rows = [...this.body.rows].map((node) => new Row(node.outerHTML, node));
    this.rest = { rows: this.rows.length, parts: 0, ...rest?.dataset };
    this.parts = [];
    this.headings = [...table.tHead.rows[0].cells];
    this.titles = this.headings.map((heading) => heading.textContent);
    this.menus = [...frame.querySelectorAll("select")];
    this.filterName = (name) => name + suffix(frame.dataset.filter);
    this.ownName = (name) => name + suffix(number);
    rest?.remove();
    this.addControls();
    choiceWatchers.push(() => this.update());
  }

  addControls() {
    this.status = Object.assign(element("span"), { role: "status" });
    this.more = button("button", "Show more", () => choose({ [this.ownName("rows")]: this.limit * 4 }));
    const tools = element("div", "tools", filterBox(this.filterName("q")), ...this.menus, this.status);
    for (const menu of this.menus) {
      const chosen = choices.get(this.filterName(menu.name));
      if (chosen && ![...menu.options].some(({ value }) => value === chosen)) menu.add(new Option(`${chosen} (0)`, chosen));
      menu.hidden = !chosen && menu.length <= 2;
      bindToChoice(menu, this.filterName(menu.name));
    }
    this.headings.forEach((heading, column) => {
      heading.replaceChildren(element("button", "", this.titles[column]));
      heading.addEventListener("click", () => {
        const descending = heading.ariaSort ? heading.ariaSort === "ascending" : heading.classList.contains("n");
        choose({ [this.ownName("sort")]: (column + 1) * (descending ? -1 : 1) });
      });
    });
    const leadsItsCard = !this.frame.previousElementSibling || this.frame.closest("#rules");
    if (this.rest.rows >= FEWEST_ROWS_TO_FILTER || leadsItsCard || choices.size) this.frame.before(tools);
    this.frame.after(this.more);
  }

  // At least `count` rows, or all that there are.
  async load(count) {
    const part = (index) => (this.parts[index] ??= loadRows(`${this.rest.stem}-${index + 1}.js`));
    const all = Array.from({ length: this.rest.parts }, (_, index) => index);
    if (count >= this.rest.rows) return this.rows.concat(...(await Promise.all(all.map(part))));
    let rows = this.rows;
    for (const index of all) if (rows.length < count) rows = rows.concat(await part(index));
    return rows;
  }

  read() {
    const words = wordsOf(choices.get(this.filterName("q")));
    const chosen = this.menus.filter((menu) => menu.value).map((menu) => menu.selectedOptions[0].dataset.tag ?? "none");
    const named = this.menus.filter(({ name }) => name === "type" || name === "category").flatMap((menu) => [...menu.options]);
    const anchor = location.hash.match(/^#([a-z])(\d+)$/);
    const sort = Number(choices.get(this.ownName("sort")));
    return {
      words,
      chosen,
      typed: named.find(({ value }) => value && value.toLowerCase() === words.join(" "))?.dataset.tag,
      sort: this.headings[Math.abs(sort) - 1] ? sort : 0,
      limit: Math.max(Number(choices.get(this.ownName("rows"))) || 0, this.frame.dataset.step),
      target: anchor && anchor[1] === this.frame.dataset.anchor ? +anchor[2] : 0,
    };
  }

  async update() {
    const wish = this.read();
    const key = JSON.stringify(wish);
    if (key === this.key) return;
    this.key = key;
    const needsAll = wish.words.length || wish.chosen.length || wish.sort;
    const needed = Math.min(needsAll ? Infinity : Math.max(wish.limit, wish.target), this.rest.rows);
    this.frame.ariaBusy = true;
    if (needed > this.rows.length) this.status.textContent = "Loading…";
    try {
      const rows = needed > this.rows.length ? await this.load(needed) : this.rows;
      if (key !== this.key) return;
      this.show(rows, wish);
    } catch (error) {
      this.status.textContent = `Not all rows can be shown: ${error.message}.`;
    }
    this.frame.ariaBusy = null;
  }

  show(rows, { words, chosen, typed, sort, limit, target }) {
    let found = rows.filter(
      (row) => chosen.every((tag) => row.hasTag(tag)) && (typed ? row.hasTag(typed) : row.hasWords(words)),
    );
    const sorted = this.headings[Math.abs(sort) - 1];
    if (sorted) found = sortRows(found, Math.abs(sort) - 1, sorted.classList.contains("n"), Math.sign(sort));
    for (const heading of this.headings) heading.ariaSort = heading !== sorted ? null : sort < 0 ? "descending" : "ascending";
    // The row that the address names is shown even if it lies far down.
    const picked = rows[target - 1];
    const shown = found.slice(0, limit);
    if (picked && !shown.includes(picked) && picked !== this.picked) shown.unshift(picked);
    this.body.replaceChildren(...shown.map((row) => row.show(this.titles)));
    const total = +this.rest.rows;
    const count = words.length || chosen.length ? found.length : total;
    this.limit = limit;
    this.more.hidden = count <= limit;
    this.status.textContent = `${count < total ? `${count.toLocaleString("en")} of ` : ""}${total.toLocaleString("en")} ${total > 1 ? "rows" : "row"}`;
    if (picked === this.picked) return;
    this.picked?.node.classList.remove("target");
    this.picked = picked;
    picked?.node.classList.add("target");
    if (picked) whenLoaded(() => this.reveal(picked.node));
  }

  reveal(row) {
    row.scrollIntoView({ block: "center" });
    dispatchEvent(new Event("rowshown"));
  }
}

// The browser scrolls to the address's own target until the page has loaded.
function whenLoaded(action) {
  if (document.readyState === "complete") action();
  else addEventListener("load", () => setTimeout(action));
}

document.querySelectorAll(".sides, .card.rule > .edit").forEach(markEdit);
document.querySelectorAll(".data").forEach((frame, index) => {
  if (!frame.querySelector("tbody tr")) return frame.replaceWith(element("p", "faint", "None were found."));
  const table = new DataTable(frame, index + 1);
  addEventListener("hashchange", () => table.update());
  table.update();
});

// The search for a commit

async function findCommit(finder) {
  const typed = choices.get("id") ?? "";
  const status = finder.firstChild;
  document.querySelector("nav input").value = typed;
  // An address at a code host ends with the id.
  const id = typed.trim().toLowerCase().match(/(?:^|\/)([0-9a-f]{4,64})\/?(?:[?#].*)?$/)?.[1];
  status.textContent = id
    ? "Loading…"
    : "Give at least the first four digits of a commit's id. To search messages, open a project's list of commits.";
  if (!id) return;
  const rows = await loadRows(`rows/ids-${id.slice(0, finder.dataset.digits)}.js`);
  const table = finder.querySelector("table");
  const titles = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
  const found = rows.filter((row) => row.attribute("data-keywords").startsWith(id));
  table.tBodies[0].replaceChildren(...found.slice(0, MOST_COMMITS_FOUND).map((row) => row.show(titles)));
  table.hidden = !found.length;
  status.textContent = `${found.length > 1 ? `${found.length} commits have` : found.length ? "One commit has" : "No commit of these reports has"} an id that starts with ${id}.`;
  if (found.length === 1) location.replace(table.querySelector("a").href);
}

document.querySelectorAll("#finder").forEach(findCommit);
