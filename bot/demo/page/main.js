// Starts the page: the choice of player, the examples, forms, and the one way in which actions are sent.

import { setUploads, showHint, startComposer, typeAs } from "./composer.js";
import { connect, request } from "./connection.js";
import { byId, element } from "./dom.js";
import { showMessages } from "./messages.js";
import { draw, picked } from "./parts.js";

const dialog = byId("dialog");

let player;
let opening = true; // until this player's messages have come
let unanswered = 0;

const showBusy = () => (document.body.ariaBusy = opening || unanswered > 0);

async function act(action) {
  showHint(null);
  unanswered++;
  showBusy();
  const answer = await request(action);
  if (action.type !== "Submit") showHint(answer.hint);
  else if (answer.hint) showForm(answer.hint.text); // with all that was typed still in it
  if (answer.form) {
    byId("form-title").textContent = answer.form.title;
    byId("fields").replaceChildren(...draw(answer.form.parts));
    showForm("");
  }
  unanswered--;
  showBusy();
  return answer;
}

function showForm(hint) {
  byId("form-hint").textContent = hint;
  dialog.showModal();
}

function playAs(name) {
  opening = true;
  showBusy();
  connect(name, {
    welcome,
    messages(update) {
      showMessages(update, { player, act, opening });
      opening = false;
      showBusy();
    },
    lost: () => (byId("offline").hidden = false),
  });
}

function welcome(demo) {
  player = demo.player;
  opening = true;
  history.replaceState(null, "", `?${new URLSearchParams({ as: player })}`); // a reload keeps the player
  document.title = `${player} · Boxcars`;
  byId("offline").hidden = true;
  byId("keeping").textContent = demo.kept
    ? "Rolls and games are kept when the demo stops, though these messages are not."
    : "Nothing is kept when the demo stops.";
  setUploads(demo);
  typeAs(player);
  showPlayers(demo.players);
}

function showPlayers(names) {
  const row = byId("players");
  const hadFocus = row.contains(document.activeElement);
  const buttons = names.map((name) => element("button", { ariaPressed: name === player, onclick: () => playAs(name) }, name));
  row.replaceChildren(...buttons);
  const own = buttons[names.indexOf(player)];
  own.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (hadFocus) own.focus();
}

byId("form").onsubmit = (event) => {
  event.preventDefault();
  const inputs = [...byId("fields").querySelectorAll("[name]")];
  const values = inputs.map((input) => [input.name, input.matches("select") ? picked(input) : input.value]);
  dialog.close();
  act({ type: "Submit", values: Object.fromEntries(values) });
};
byId("cancel").onclick = () => dialog.close();

for (const example of byId("examples").children) {
  example.onclick = () => act({ type: "Send", line: example.querySelector("code").textContent });
}
startComposer(act);
playAs(new URLSearchParams(location.search).get("as") ?? "");
