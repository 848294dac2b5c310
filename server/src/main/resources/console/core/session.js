// The key lives in this tab's storage and travels in a header, never in a cookie. So no API process holds a session,
// and a request that another site makes the browser send carries no credential.

import { redraw } from "./screen.js";

const SESSION = "lastro.session";

const forgetters = [];

let current = JSON.parse(sessionStorage.getItem(SESSION));

/** Why the last session ended, if the operator did not end it. */
export let farewell;

export function session() {
  return current;
}

export function beginSession(key, roles) {
  current = { key, roles };
  sessionStorage.setItem(SESSION, JSON.stringify(current));
}

/** Needs nothing of the API, which may be down. */
export function endSession(reason) {
  if (!current) return;
  sessionStorage.clear();
  current = null;
  farewell = reason;
  forgetters.forEach((forget) => forget());
  redraw();
}

/** For whatever keeps in memory what it has read with the key. */
export function onSessionEnd(forget) {
  forgetters.push(forget);
}

/** Only decides what is offered: the API checks every request itself. */
export function may(role) {
  return current.roles.includes(role) || current.roles.includes("admin");
}
