// The one sentence that says what is wrong, with any lesser findings under it.

import { h } from "../core/dom.js";
import { href } from "../core/route.js";
import { icon } from "../ui/icons.js";
import { badge } from "../ui/parts.js";

const NAMES = { postgres: "PostgreSQL", rabbitmq: "RabbitMQ" };

export function headline(status) {
  if (status.error) return banner("bad", "The state of the index is not known.");
  if (!status.data) return banner("info", "Asking the API…");
  const { summary, warnings, dependencies, dead_letters: deadLetters, advice } = status.data;
  const isDown = Object.values(dependencies).includes("down");
  const others = [...warnings.slice(1), ...advice].map((warning) => h("li", warning));
  const servers = Object.entries(dependencies).map(([name, state]) =>
    badge(`${NAMES[name] ?? name} ${state}`, state === "up" ? "good" : "bad"),
  );
  return banner(
    isDown ? "bad" : warnings.length > 0 ? "warn" : "good",
    summary,
    others.length > 0 && h("ul", others),
    [servers, deadLetters > 0 && h("a.button", { href: href("letters") }, "Review dead letters")],
  );
}

function banner(tone, sentence, details, aside) {
  return h(
    "section.headline",
    { "data-tone": tone, "aria-label": "Health" },
    icon(tone),
    h("div", h("p.sentence", sentence), details),
    h("div.actions", aside),
  );
}
