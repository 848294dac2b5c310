// What can be done with a generation, by its state.

import { call, collectionPath } from "../core/api.js";
import { h } from "../core/dom.js";
import { action } from "../ui/actions.js";
import { confirmed } from "../ui/confirm.js";

const SWITCH = {
  verb: "Switch",
  consequence: "The quality gate judges it first. If it passes, every search uses it at once, and you can roll back.",
};

const FORCE = {
  verb: "Force the switch",
  consequence: "The quality gate refused it, so searches may get worse. You can roll back.",
  force: true,
};

const ROLL_BACK = {
  verb: "Roll back",
  consequence: "Every search returns to it at once, without the quality gate.",
  force: true,
};

const ROLL_BACK_TO_REFUSED = {
  ...ROLL_BACK,
  consequence: "The quality gate refused it, so searches may get worse. Every search returns to it at once.",
};

export function generationActions(collection, { generation, state, gate }) {
  const mover = (move, options) => action(move.verb, () => moveAlias(collection, generation, move), options);
  const dropper = (verb) => action(verb, () => drop(collection, generation, verb), { kind: "danger" });
  const buttons = {
    building: [mover(SWITCH, { obstacle: "It is still being built" }), dropper("Cancel the rebuild")],
    ready: [mover(SWITCH, { kind: "primary" }), gate?.passed === false && mover(FORCE), dropper("Drop")],
    previous: [mover(gate?.passed === false ? ROLL_BACK_TO_REFUSED : ROLL_BACK), dropper("Drop")],
  };
  return h("div.actions", buttons[state]);
}

async function moveAlias(collection, generation, { verb, consequence, force = false }) {
  if (!(await confirmed({ question: `${verb} to generation ${generation}?`, consequence, verb }))) return null;
  await call("PUT", `${collectionPath(collection)}/alias`, { body: { generation, force } });
  return `Searches of ${collection} now use generation ${generation}.`;
}

async function drop(collection, generation, verb) {
  const consequence = "Its passages and vectors are deleted. Having it again takes a rebuild.";
  if (!(await confirmed({ question: `Drop generation ${generation}?`, consequence, verb, danger: true }))) return null;
  await call("DELETE", `${collectionPath(collection)}/generations/${generation}`);
  return `Generation ${generation} is dropped.`;
}
