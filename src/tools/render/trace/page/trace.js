// Steps through a search that is already drawn and worded in the page. It knows no rule of chess:
// it shows the parts of the tree that have happened, and a large copy of the current small board.

/**
 * @typedef {object} Step
 * @property {string} kind "start", "place", "refuse", "back" or "solution"
 * @property {TreeNode} node where the search is afterwards
 * @property {string} words
 * @property {boolean} fresh whether the node's queen is the last one that was moved
 */

/**
 * @typedef {object} TreeNode
 * @property {Element} element
 * @property {Element} board in the document only while it can be seen, as thousands would be slow
 * @property {number} left in the tree's own units
 * @property {number} placed a step, like the next three; Infinity stands for never
 * @property {number} takenBack
 * @property {number} solved when the first solution at it or below it is found
 * @property {number} target where a click on it leads
 */

const ZOOM_FACTOR = 1.25;
const LEAST_ZOOM = 0.02;
const LEAST_FIRST_ZOOM = 1; // labels can be read from the back of a room
const MOST_ZOOM = 4;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

const pane = find("#tree", HTMLElement);
const search = find("template", HTMLTemplateElement).content;
const tree = find("svg", SVGSVGElement, search);
const slider = find("#position", HTMLInputElement);
const speed = find("#speed", HTMLSelectElement);
const words = find("#words", HTMLElement);
const ending = find("#ending", HTMLElement, search);

/** @type {TreeNode[]} */
const nodes = Array.from(tree.querySelectorAll("g.node"), (element) => ({
  element,
  board: find(".board", Element, element),
  left: Number(element.getAttribute("data-left")),
  placed: 0,
  takenBack: Infinity,
  solved: Infinity,
  target: 0,
}));

/** @returns {Step[]} */
function readSteps() {
  const invitation = "Press Play, or step with the arrows.";
  const steps = [{ kind: "start", node: nodes[0], words: invitation, fresh: false }];
  const path = [nodes[0]];
  let fresh = false;
  for (const item of search.querySelectorAll("li")) {
    const kind = item.className;
    const node = nodes[Number(item.getAttribute("data-node"))];
    if (kind === "place") {
      node.placed = node.target = steps.length;
      fresh = true;
      path.push(node);
    } else if (kind === "back") {
      path[path.length - 1].takenBack = steps.length;
      path.pop();
      fresh = false;
    } else if (kind === "solution") {
      node.target = steps.length;
      for (const above of path) above.solved = Math.min(above.solved, steps.length);
    }
    steps.push({ kind, node, words: String(item.textContent), fresh });
  }
  return steps;
}

const steps = readSteps();
const last = steps.length - 1;
let now = 0;
let zoom = 1;
/** The request for the next frame while playing, and otherwise 0. */
let playing = 0;

/** @param {TreeNode} node */
function markNode(node) {
  const { classList } = node.element;
  classList.toggle("ahead", now < node.placed);
  classList.toggle("open", node.placed <= now && now < node.takenBack);
  classList.toggle("solved", node.solved <= now);
  classList.toggle("current", node === steps[now].node);
  for (const refusal of node.board.querySelectorAll(".refusal")) {
    const step = Number(refusal.getAttribute("data-step"));
    refusal.classList.toggle("ahead", now < step);
    refusal.classList.toggle("latest", now === step);
  }
}

/** @param {TreeNode} node */
function copyOfBoard(node) {
  return Array.from(node.board.children, (part) => document.importNode(part, true));
}

/** @param {Element} part */
function isNewest(part) {
  return part.matches('[*|href="#nq-newest"]');
}

function showBoard() {
  const parts = copyOfBoard(steps[now].node);
  if (steps[now].kind === "back") {
    const lifted = copyOfBoard(steps[now - 1].node).filter(isNewest);
    for (const queen of lifted) queen.classList.add("lifted");
    parts.push(...lifted);
  }
  for (const queen of steps[now].fresh ? [] : parts.filter(isNewest)) {
    for (const link of queen.attributes) if (link.localName === "href") link.value = "#nq-queen";
  }
  find("#board .board", Element).replaceChildren(...parts);
}

function showBoardsInSight() {
  const margin = pane.clientWidth / 2 + find(".frame", Element, tree).getBoundingClientRect().width;
  const from = (pane.scrollLeft - margin) / zoom;
  const to = (pane.scrollLeft + pane.clientWidth + margin) / zoom;
  for (const { element, board, left, placed } of nodes) {
    if (placed > now || left < from || left > to) board.remove();
    else if (!board.parentNode) element.append(board);
  }
}

/** Scrolls the tree alone, and only when the current board is near an edge or out of sight. */
function follow() {
  const board = find(".frame", Element, steps[now].node.element).getBoundingClientRect();
  const view = pane.getBoundingClientRect();
  const margin = 40 * zoom;
  if (board.left < view.left + margin || board.right > view.right - margin) {
    pane.scrollLeft += (board.left + board.right - view.left - view.right) / 2;
  }
  if (board.top < view.top + margin || board.bottom > view.bottom - margin) {
    pane.scrollTop += (board.top + board.bottom - view.top - view.bottom) / 2;
  }
  showBoardsInSight();
}

/** @returns {number} its step, or -1 */
function nextSolution() {
  return steps.findIndex((step, index) => index > now && step.kind === "solution");
}

function showControls() {
  slider.value = String(now);
  find("#counter", Element).textContent = `step ${now} of ${last}`;
  const idle = { start: now === 0, back: now === 0, forward: now === last, end: now === last };
  for (const [name, state] of Object.entries({ ...idle, solution: nextSolution() < 0 })) {
    find(`#${name}`, Element).setAttribute("aria-disabled", String(state));
  }
}

/** @param {number} target */
function show(target) {
  const before = now;
  now = Math.max(0, Math.min(last, target));
  // A node changes only while the search is at it or below it.
  for (const node of nodes) {
    const touched = node.placed <= Math.max(before, now) && node.takenBack >= Math.min(before, now);
    if (touched) markNode(node);
  }
  showBoard();
  words.textContent = last > 0 ? steps[now].words : "There is nothing to search.";
  if (now === last) words.append(" ", ending);
  words.className = steps[now].kind;
  showControls();
  follow();
}

/** @param {number} request */
function setPlaying(request) {
  cancelAnimationFrame(playing);
  playing = request;
  find("#play", Element).textContent = playing ? "Pause" : "Play";
  // A screen reader could not keep up.
  words.setAttribute("aria-live", playing ? "off" : "polite");
}

/** Plays on to the next solution or the end. */
function play() {
  if (now === last) show(0);
  const goal = nextSolution() < 0 ? last : nextSolution();
  let owed = 1;
  let then = performance.now();
  const frame = () => {
    const time = performance.now();
    // A tab in the background gets no frames, and should not leap ahead when it comes back.
    owed += Math.min((time - then) / 1000, 0.25) * Number(speed.value);
    then = time;
    if (owed >= 1) show(Math.min(goal, now + Math.floor(owed)));
    owed %= 1;
    setPlaying(now < goal ? requestAnimationFrame(frame) : 0);
  };
  frame();
}

/** @param {number} target */
function goTo(target) {
  setPlaying(0);
  show(target);
}

/**
 * The point of the tree that is in the middle of the pane stays there.
 * @param {number} factor
 */
function setZoom(factor) {
  const view = pane.getBoundingClientRect();
  const x = view.left + pane.clientWidth / 2;
  const y = view.top + pane.clientHeight / 2;
  const before = tree.getBoundingClientRect();
  zoom = Math.max(LEAST_ZOOM, Math.min(MOST_ZOOM, factor));
  tree.setAttribute("width", String(Math.floor(tree.viewBox.baseVal.width * zoom)));
  tree.setAttribute("height", String(Math.floor(tree.viewBox.baseVal.height * zoom)));
  const after = tree.getBoundingClientRect();
  pane.scrollLeft += after.left + ((x - before.left) * after.width) / before.width - x;
  pane.scrollTop += after.top + ((y - before.top) * after.height) / before.height - y;
  showBoardsInSight();
}

/** @type {{button: string, keys: string[], act: () => void}[]} */
const controls = [
  { button: "#start", keys: ["Home"], act: () => goTo(0) },
  { button: "#back", keys: ["ArrowLeft"], act: () => goTo(now - 1) },
  { button: "#play", keys: [" "], act: () => (playing ? setPlaying(0) : play()) },
  { button: "#forward", keys: ["ArrowRight"], act: () => goTo(now + 1) },
  { button: "#solution", keys: ["s", "S"], act: () => goTo(Math.max(now, nextSolution())) },
  { button: "#end", keys: ["End"], act: () => goTo(last) },
  { button: "#smaller", keys: ["-"], act: () => setZoom(zoom / ZOOM_FACTOR) },
  { button: "#larger", keys: ["+", "="], act: () => setZoom(zoom * ZOOM_FACTOR) },
];

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // Space presses the button that the keyboard has reached.
  if (event.key === " " && event.target instanceof HTMLButtonElement) return;
  const control = controls.find(({ keys }) => keys.includes(event.key));
  if (!control) return;
  event.preventDefault();
  control.act();
}

for (const { button, act } of controls) {
  const element = find(button, HTMLElement);
  element.addEventListener("click", act);
  // After a click no control has the focus, so that Space plays.
  element.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}
// The menu keeps the focus only for someone who works it with the up and down arrows.
let speedByKeys = false;
speed.addEventListener("keydown", () => (speedByKeys = true));
speed.addEventListener("pointerdown", () => (speedByKeys = false));
speed.addEventListener("change", () => speedByKeys || speed.blur());
for (const node of nodes) {
  node.element.addEventListener("click", () => goTo(node.target));
  node.board.remove();
  markNode(node);
}
pane.append(tree);
pane.addEventListener("scroll", showBoardsInSight);
window.addEventListener("resize", showBoardsInSight);
document.addEventListener("keydown", onKey);
slider.addEventListener("input", () => goTo(Number(slider.value)));
slider.max = String(last);

const { width, height } = tree.viewBox.baseVal;
const fitting = Math.min(pane.clientWidth / width, pane.clientHeight / height, 1.25);
setZoom(Math.max(fitting, LEAST_FIRST_ZOOM));
show(0);
