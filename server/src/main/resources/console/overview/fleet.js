import { h } from "../core/dom.js";
import { plural, words } from "../core/format.js";
import { bar } from "../ui/bar.js";
import { ago, badge, card, empty, table } from "../ui/parts.js";

const BREAKER_TONES = { open: "bad", half_open: "warn", closed: "good" };

export function workersCard({ workers, lanes }) {
  if (workers === null) return card({ title: "Workers" }, empty("Unknown", "Workers report through PostgreSQL."));
  const columns = [
    { title: "Worker", cell: (worker) => [h("code", worker.id), h("small", "started ", ago(worker.started_at))] },
    ...Object.keys(lanes).map((lane) => ({ title: `Limit, ${lane}`, cell: (worker) => limitOf(worker, lane) })),
    {
      title: "Models",
      cell: (worker) => (worker.gates.length === 0 ? null : h("div.badges", worker.gates.map(gateOf))),
    },
  ];
  return card(
    { title: "Workers", note: "Slow start raises each limit after a start or an outage" },
    workers.length === 0
      ? empty(
          "No worker is running",
          "Writes wait in the lanes until one starts: ",
          h("code", "java -jar lastro.jar worker"),
        )
      : table("Workers", workers, (worker) => worker.id, columns),
  );
}

function limitOf(worker, lane) {
  const [limit, most] = [worker.limits[lane], worker.concurrency[lane]];
  return most ? h("div.measure", bar(limit / most), `${limit} of ${most}`) : null;
}

function gateOf({ dependency, open, limit, reason }) {
  return open && !reason ? badge(`${dependency}: limit ${limit}`) : badge(`${dependency}: waiting`, "bad");
}

/** One row for each dependency, however many processes call it. */
export function breakersCard({ breakers }) {
  const dependencies = [...Map.groupBy(breakers, (breaker) => breaker.dependency)];
  const columns = [
    { title: "Dependency", cell: ([name]) => h("code", name) },
    { title: "State", cell: ([, all]) => h("div.badges", statesOf(all)) },
  ];
  return card(
    { title: "Breakers", note: "An open one lets no calls through" },
    dependencies.length === 0
      ? empty("No breaker yet", "One appears when a remote model is first called.")
      : table("Breakers", dependencies, ([name]) => name, columns),
  );
}

function statesOf(breakers) {
  if (breakers.every(({ state }) => state === "closed")) return badge("closed", BREAKER_TONES.closed);
  return [...Map.groupBy(breakers, ({ state }) => state)].map(stateOf);
}

function stateOf([state, breakers]) {
  const workers = breakers.filter(({ process }) => process !== "api").length;
  const places = [workers < breakers.length && "the API", workers > 0 && plural(workers, "worker")].filter(Boolean);
  return badge(`${words(state)} in ${places.join(" and ")}`, BREAKER_TONES[state]);
}
