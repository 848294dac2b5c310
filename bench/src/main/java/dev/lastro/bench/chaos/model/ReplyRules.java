package dev.lastro.bench.chaos.model;

import static java.util.stream.Collectors.groupingBy;

import dev.lastro.bench.chaos.model.Event.Hit;
import dev.lastro.bench.chaos.model.Event.Searched;
import dev.lastro.bench.chaos.model.Violation.Rule;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What one search may return, given what had been sent and seen by then. */
record ReplyRules(Judgement judgement, Searched search) {

    void check() {
        List<String> foreign = marksOf(search.hits()).stream()
                .filter(mark -> !GeneratedText.belongsTo(search.tenant(), mark))
                .toList();
        if (!foreign.isEmpty()) {
            judgement.broke(Rule.FOREIGN_HIT, search.tenant() + when() + " has " + foreign);
            return;
        }
        Map<String, List<Hit>> byDocument = search.hits().stream().collect(groupingBy(Hit::id));
        byDocument.forEach((id, hits) -> checkDocument(new Key(search.tenant(), id), hits));
        String whole = search.whole();
        if (whole != null && !byDocument.containsKey(whole)) {
            checkAbsence(new Key(search.tenant(), whole));
        }
    }

    private void checkDocument(Key key, List<Hit> hits) {
        String where = key + when();
        List<Long> versions = hits.stream().map(Hit::version).distinct().toList();
        if (versions.size() > 1) {
            judgement.broke(Rule.MIXED_VERSIONS, where + " has the versions " + versions);
            return;
        }
        long version = versions.getFirst();
        Register register = judgement.of(key);
        long floor = register.floor(search.began());
        if (version < floor) {
            judgement.broke(
                    register.isDelete(floor) ? Rule.DELETED_DOCUMENT_BACK : Rule.STALE_PASSAGE,
                    where + " has version " + version + ", after " + floor + " was applied");
        }
        Optional<PlannedWrite> write = register.possible(version, search.ended());
        if (write.isEmpty()) {
            judgement.broke(Rule.UNSENT_WRITE, where + " has version " + version);
        } else {
            checkContent(where, write.get(), hits);
            checkAccess(where, write.get(), register);
        }
    }

    private void checkAccess(String where, PlannedWrite found, Register register) {
        String finding = where + " has version " + found.version() + " for " + search.reader();
        if (!found.deletes() && found.denies(search.reader())) {
            judgement.broke(Rule.DENIED_HIT, finding + ", though it is for " + found.groups());
        }
        register.denial(found, search.reader(), search.began(), judgement::binds)
                .ifPresent(sent -> judgement.broke(
                        Rule.DENIED_HIT, finding + ", after " + sent.write().version() + " was " + sent.reply()));
    }

    private void checkContent(String where, PlannedWrite write, List<Hit> hits) {
        List<String> marks = marksOf(hits);
        judgement.checkMarks(where, write, marks);
        if (!write.deletes() && hits.stream().anyMatch(hit -> hit.draft() != write.draft())) {
            judgement.broke(Rule.MIXED_VERSIONS, where + " has metadata that is not of version " + write.version());
        }
        if (write.key().id().equals(search.whole()) && !marks.containsAll(write.marks())) {
            judgement.broke(Rule.MIXED_VERSIONS, where + " has " + marks + " in place of " + write.marks());
        }
    }

    private void checkAbsence(Key key) {
        if (!judgement.of(key).mayBeAbsent(search.reader(), search.began(), search.ended())) {
            judgement.broke(Rule.LOST_WRITE, key + when() + " is missing, though it was indexed and not deleted");
        }
    }

    private String when() {
        return " in the search that began at " + search.began();
    }

    private static List<String> marksOf(List<Hit> hits) {
        return hits.stream().flatMap(hit -> hit.marks().stream()).toList();
    }
}
