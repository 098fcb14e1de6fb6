// The line that commands are typed on, with its hint, its file and the lines sent before.

import { byId, element } from "./dom.js";
import { closeSuggestions, suggest, suggestionsTake } from "./suggestions.js";

const line = byId("line");
const chooser = byId("file");
const attached = byId("attached");

const histories = new Map(); // by player, since a line may hold a secret
let history = [];
let recalled = 0;
let file = null;
let limits;

/** Nothing that the last player typed stays in reach of the next. */
export function typeAs(player) {
  if (!histories.has(player)) histories.set(player, []);
  if (history === histories.get(player)) return;
  if (histories.size > 1) {
    setLine("");
    attach(null);
    showHint(null);
    closeSuggestions();
  }
  history = histories.get(player);
  recalled = history.length;
}

export function setUploads({ maxUpload, fileCommand }) {
  limits = { maxUpload, fileCommand };
}

/** In the text, `backticks` mark something to type. Each of the lines is a button that types it. */
export function showHint(hint) {
  byId("hint").replaceChildren();
  if (!hint) return;
  const pieces = hint.text.split("`").map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));
  const offers = hint.lines.map((text) => element("button", { onclick: () => type(`${text} `) }, text));
  byId("hint").append(element("p", {}, ...pieces), element("div", { className: "row" }, ...offers));
}

export function startComposer(act) {
  byId("composer").onsubmit = (event) => {
    event.preventDefault();
    send(act);
  };
  line.oninput = edited;
  line.onblur = closeSuggestions;
  line.onkeydown = (event) => {
    if (event.isComposing) return;
    if (suggestionsTake(event) || recall(event.key)) return event.preventDefault();
    if (event.key !== "Enter") return;
    event.preventDefault();
    send(act);
  };
  document.onkeydown = (event) => {
    if (event.key === "/" && !event.target.matches("input, textarea") && !byId("dialog").open) line.focus();
  };
  byId("attach").onclick = () => chooser.click();
  chooser.onchange = () => choose(chooser.files[0]);
  attached.onclick = () => attach(null);
  if (matchMedia("(hover: hover)").matches) line.focus(); // on a phone, the keyboard would hide the examples
}

async function send(act) {
  const [text, sentFile, own] = [line.value, file, history];
  if (!text.trim()) return type("/");
  if (text !== history.at(-1)) history.push(text);
  recalled = history.length;
  closeSuggestions();
  setLine("");
  attach(null);
  const { hint } = await act({ type: "Send", line: text, file: sentFile });
  if (hint && !line.value && history === own) {
    setLine(text);
    attach(sentFile);
  }
}

function recall(key) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step || line.value !== (history[recalled] ?? "")) return false;
  recalled = Math.max(0, Math.min(history.length, recalled + step));
  setLine(history[recalled] ?? "");
  return true;
}

function setLine(text) {
  line.value = text;
  fitLine();
}

function fitLine() {
  line.style.height = "auto";
  line.style.height = `${line.scrollHeight}px`;
}

function type(text) {
  line.value = text;
  line.focus();
  edited();
}

function edited() {
  fitLine();
  showHint(null);
  suggest(type);
}

function choose(chosen) {
  if (!chosen) return;
  if (chosen.size > limits.maxUpload) {
    showHint({ text: `That file is over ${limits.maxUpload / 2 ** 20} MB.`, lines: [] });
  } else {
    const reader = new FileReader();
    reader.onerror = () => showHint({ text: "That file could not be read.", lines: [] });
    reader.onload = () => {
      attach([chosen.name, reader.result.split("base64,")[1] ?? ""]);
      showHint(null);
      setLine(line.value || limits.fileCommand);
      line.focus();
    };
    reader.readAsDataURL(chosen);
  }
  chooser.value = "";
}

function attach(nameAndData) {
  file = nameAndData;
  attached.hidden = !file;
  attached.textContent = file ? `${file[0]} ✕` : "";
}
