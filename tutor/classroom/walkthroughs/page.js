// Shows the steps that are written out in #transcript, one at a time. It works nothing out.
"use strict";

const TALL_RATIO = 2.3; // a tree that is narrower than this, for its height, has the text beside it

const byId = (id) => document.getElementById(id);
const slider = byId("slider");
const predict = byId("predict");
const stage = byId("stage");

function readSection(element) {
  return {
    title: element.querySelector("h2").textContent,
    search: element.querySelector(".search").textContent,
    tree: element.querySelector(".tree"),
    words: element.querySelector(".words"),
    // Each of these is turned on and off at the pictures that it lists.
    pieces: Array.from(element.querySelectorAll("[data-turns]"), (piece) => ({
      element: piece,
      turns: piece.dataset.turns.split(" ").map(Number),
    })),
  };
}

const steps = [];
for (const element of document.querySelectorAll("#transcript section")) {
  const section = readSection(element);
  for (const item of element.querySelectorAll("li[id]")) {
    steps.push({
      section,
      id: item.id,
      number: Number(item.id.replace("step-", "")),
      question: item.querySelector(".question"),
      result: item.querySelector(".result"),
      answer: item.querySelector(".answer"),
    });
  }
}

let index = 0;
let isAsking = false; // whether the step's result is hidden
let isPlaying = false;
let timer = null; // for the next step, while playing

// Showing a step

function copyOf(element) {
  return element ? [element.cloneNode(true)] : [];
}

function showTree(section, panel) {
  if (stage.firstChild !== section.tree) {
    stage.replaceChildren(section.tree);
    const { width, height } = section.tree.viewBox.baseVal;
    byId("view").classList.toggle("tall", width < TALL_RATIO * height);
    byId("words").replaceChildren(section.words);
    byId("title").textContent = section.title;
    byId("search").textContent = section.search;
  }
  const picture = Number(panel.dataset.picture);
  for (const { element, turns } of section.pieces) {
    const turnsSoFar = turns.filter((turn) => turn <= picture).length;
    element.classList.toggle("off", turnsSoFar % 2 === 0);
  }
  keepInSight(section.tree, Number(panel.dataset.x), Number(panel.dataset.y));
}

// Scrolls a tree that is larger than the stage, but only if the point is near an edge or past it.
function keepInSight(tree, x, y) {
  const scale = tree.getBoundingClientRect().width / tree.viewBox.baseVal.width;
  const margin = 60 * scale;
  const left = x * scale - stage.scrollLeft;
  const top = y * scale - stage.scrollTop;
  if (left < margin || left > stage.clientWidth - margin) {
    stage.scrollLeft += left - stage.clientWidth / 2;
  }
  if (top < margin || top > stage.clientHeight - margin) {
    stage.scrollTop += top - stage.clientHeight / 2;
  }
}

function showCode({ code, call, line }) {
  byId("code").hidden = code === undefined;
  if (code === undefined) return;
  byId("call").textContent = call;
  byId("listing").replaceChildren(byId(`code-${code}`).content.cloneNode(true));
  if (line !== undefined) byId("listing").children[line].setAttribute("aria-current", "true");
}

function showControls(step) {
  const heading = step.result.querySelector("h3");
  slider.value = index;
  slider.setAttribute("aria-valuetext", heading ? heading.textContent : `Page ${step.number}`);
  byId("next").textContent = isAsking ? "Show" : "Next";
  byId("next").setAttribute("aria-disabled", isAtEnd());
  byId("back").setAttribute("aria-disabled", index === 0);
  byId("place").textContent = `${index + 1}/${steps.length}`;
  byId("copied").textContent = "";
  byId("link").href = `#${step.id}`;
  byId("contents").value = contents.filter((start) => start <= index).pop();
}

function show() {
  const step = steps[index];
  const panel = isAsking ? step.question : step.result;
  showTree(step.section, panel);
  showCode(panel.dataset);
  showControls(step);
  byId("panel").replaceChildren(...copyOf(panel));
  byId("answer").replaceChildren(...copyOf(step.answer));
}

function updateAddress() {
  try {
    history.replaceState(null, "", `#${steps[index].id}`);
  } catch {
    // A course site's frame may forbid this. The step's link still works.
  }
}

// Moving

function isAtEnd() {
  return index === steps.length - 1 && !isAsking;
}

function goTo(newIndex, hidesResult = predict.checked) {
  index = Math.max(0, Math.min(newIndex, steps.length - 1));
  isAsking = hidesResult && steps[index].question !== null;
  show();
  updateAddress();
}

function forward() {
  if (isAsking) goTo(index, false);
  else if (!isAtEnd()) goTo(index + 1);
}

function back() {
  if (index > 0) goTo(index - 1, false);
}

// Goes to the step that the address names or, if the page lacks it, to the one before.
function followAddress() {
  const number = Number(location.hash.replace(/^#(step-)?/, ""));
  goTo(steps.filter((step) => step.number <= number).length - 1);
}

function setPlaying(plays) {
  isPlaying = plays && !isAtEnd();
  byId("play").textContent = isPlaying ? "Pause" : "Play";
  clearTimeout(timer);
  if (!isPlaying || isAsking) return; // a question waits for its reader
  const readingTime = 700 + 25 * byId("panel").textContent.length; // in milliseconds
  timer = setTimeout(playOn, readingTime * byId("speed").value);
}

function playOn() {
  forward();
  setPlaying(true);
}

function togglePlaying() {
  if (isPlaying) {
    setPlaying(false);
  } else if (isAtEnd()) {
    goTo(0);
    setPlaying(true);
  } else {
    playOn();
  }
}

// Next ends the playing, unless that is waiting for a result to be shown.
function next() {
  const goesOnPlaying = isPlaying && isAsking;
  forward();
  setPlaying(goesOnPlaying);
}

async function copyLink() {
  const isLocal = location.protocol === "file:";
  let message = "Copied.";
  try {
    await navigator.clipboard.writeText(byId("link").href);
  } catch {
    message = "Copy this link, or the page's address.";
  }
  const advice = ` Anyone else needs this file too, with #${steps[index].id} after its name.`;
  byId("copied").textContent = isLocal ? message + advice : message;
}

// The controls

function stoppingFirst(move) {
  return () => {
    setPlaying(false);
    move();
  };
}

const KEYS = {
  ArrowRight: next,
  PageDown: next,
  ArrowLeft: stoppingFirst(back),
  PageUp: stoppingFirst(back),
  Home: stoppingFirst(() => goTo(0)),
  End: stoppingFirst(() => goTo(steps.length - 1)),
  " ": togglePlaying,
};

document.addEventListener("keydown", (event) => {
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  const owners = event.key === " " ? "button, select, summary, #predict" : "select, pre";
  if (hasModifier || !KEYS[event.key] || event.target.matches(owners)) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("next").onclick = next;
byId("back").onclick = stoppingFirst(back);
byId("play").onclick = togglePlaying;
byId("contents").onchange = stoppingFirst(() => goTo(Number(byId("contents").value)));
slider.oninput = stoppingFirst(() => goTo(Number(slider.value)));
predict.onchange = stoppingFirst(() => goTo(index));
byId("link").onclick = copyLink;
window.onhashchange = stoppingFirst(followAddress);

// The first step of each tree or lesson.
const contents = [];
steps.forEach((step, start) => {
  if (start === 0 || step.section.title !== steps[start - 1].section.title) {
    contents.push(start);
    byId("contents").add(new Option(step.section.title, start));
  }
});
byId("contents").hidden = contents.length === 1;
byId("predicting").hidden = !steps.some((step) => step.question);
slider.max = steps.length - 1;
byId("transcript").hidden = true;
byId("player").hidden = false;
followAddress();
