// What surrounds every page: the navigation, who is signed in, and whether the console is in touch with the API.

import { h } from "./core/dom.js";
import { isDatabaseDown, statusFeed } from "./core/feeds.js";
import { clock, short } from "./core/format.js";
import { href } from "./core/route.js";
import { endSession, may } from "./core/session.js";
import { icon } from "./ui/icons.js";
import { badge, notice } from "./ui/parts.js";
import { themeToggle } from "./ui/theme.js";

export function shell(pages, current, content) {
  const status = statusFeed();
  const link = ({ id, title }) =>
    h(
      "a",
      { href: href(id), "aria-current": id === current.id && "page" },
      icon(id),
      title,
      id === "letters" && status.data?.dead_letters > 0 && badge(short(status.data.dead_letters), "bad"),
    );
  return h(
    "div.shell",
    h("button.skip", { type: "button", onclick: () => document.querySelector("h1").focus() }, "Skip to the page"),
    h(
      "header.top",
      brand(),
      h("nav", { "aria-label": "Pages" }, pages.map(link)),
      h(
        "div.account",
        badge(...liveness(status)),
        badge(may("admin") ? "Admin" : "Observer"),
        themeToggle(),
        h("button.quiet", { type: "button", onclick: () => endSession() }, "Sign out"),
      ),
    ),
    h("main", { tabindex: -1 }, h("div.notices", outage(status), !may("admin") && readOnly()), content),
  );
}

export function brand() {
  return h("div.brand", h("img", { src: "/console/logo.svg", alt: "", width: 26, height: 26 }), "Lastro");
}

function liveness(status) {
  if (status.error) return ["Not updating", "bad"];
  if (isDatabaseDown()) return ["Partly stale", "warn"];
  return status.data ? ["Live", "good"] : ["Connecting"];
}

function outage(status) {
  if (status.error) {
    const since = status.data ? ` What you see is from ${clock(status.at)}.` : "";
    return notice("bad", h("strong", `${status.error.message}.`), since, " The console keeps trying.");
  }
  return (
    isDatabaseDown() &&
    notice(
      "bad",
      h("strong", "PostgreSQL cannot be reached."),
      " What comes from it is marked as stale. Actions will fail.",
    )
  );
}

function readOnly() {
  return notice(
    "info",
    "This key can look but not act. Sign in with an admin key to change anything.",
  );
}
