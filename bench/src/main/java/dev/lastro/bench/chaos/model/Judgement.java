package dev.lastro.bench.chaos.model;

import dev.lastro.bench.chaos.model.Violation.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The model of every document as a history has it, and the violations found so far. */
final class Judgement {

    /** How long after PostgreSQL is back the API may not have noticed. */
    private static final long RECONNECTING_MICROS = 2_000_000;

    private final Map<Key, Register> registers = new HashMap<>();
    private final List<Violation> violations = new ArrayList<>();

    private final List<Event.InjectedFault> databaseOutages;

    Judgement(History history) {
        databaseOutages = history.all(Event.InjectedFault.class)
                .filter(strike -> strike.fault() == Fault.RESTART_POSTGRES || strike.fault() == Fault.CRASH_POSTGRES)
                .toList();
        history.all(Event.Sent.class).forEach(sent -> of(sent.write().key()).sent(sent));
        history.all(Event.Searched.class).forEach(search -> {
            for (Event.Hit hit : search.hits()) {
                // Another tenant's version says nothing about this tenant's document.
                if (hit.marks().stream().allMatch(mark -> GeneratedText.belongsTo(search.tenant(), mark))) {
                    of(new Key(search.tenant(), hit.id())).seen(search.ended(), hit.version());
                }
            }
        });
    }

    Register of(Key key) {
        return registers.computeIfAbsent(key, unknown -> new Register());
    }

    /** Whether the reply promises that what the write denies is hidden: by HTTP it does, while PostgreSQL is up. */
    boolean binds(Event.Sent sent) {
        return sent.route() == Request.Route.HTTP
                && sent.ack().accepts()
                && !sent.reply().equals("stale")
                && (sent.ack() == Event.Ack.SETTLED
                        || databaseOutages.stream()
                                .noneMatch(outage -> sent.ended() >= outage.began()
                                        && sent.began() <= outage.ended() + RECONNECTING_MICROS));
    }

    Set<Key> keys() {
        return Set.copyOf(registers.keySet());
    }

    void broke(Rule rule, String detail) {
        violations.add(new Violation(rule, detail));
    }

    /** Reports passages that the write does not have, or has only once. */
    void checkMarks(String where, PlannedWrite write, List<String> marks) {
        Set<String> seen = new HashSet<>();
        for (String mark : marks) {
            if (write.deletes()) {
                broke(Rule.DELETED_DOCUMENT_BACK, where + " has " + mark + ", though it is deleted");
            } else if (!write.marks().contains(mark)) {
                broke(Rule.STALE_PASSAGE, where + " has " + mark + ", which is not of version " + write.version());
            } else if (!seen.add(mark)) {
                broke(Rule.DOUBLED_PASSAGE, where + " has " + mark + " again");
            }
        }
    }

    List<Violation> violations() {
        return List.copyOf(violations);
    }
}
