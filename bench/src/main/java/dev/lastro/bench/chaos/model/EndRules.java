package dev.lastro.bench.chaos.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import dev.lastro.bench.chaos.model.FinalState.Document;
import dev.lastro.bench.chaos.model.FinalState.Passage;
import dev.lastro.bench.chaos.model.Violation.Rule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the index must hold in the end: for each document, exactly one version, no lower than any that was accepted. */
record EndRules(Judgement judgement, FinalState finalState) {

    private static final String ABSENT = "absent";
    private static final String INDEXED = "indexed";
    private static final String DELETED = "deleted";

    void check() {
        Map<Key, Document> documents =
                finalState.documents().stream().collect(toMap(Document::key, document -> document));
        Map<Key, List<Passage>> passages = finalState.passages().stream().collect(groupingBy(Passage::key));
        Stream.of(judgement.keys(), documents.keySet(), passages.keySet())
                .flatMap(keys -> keys.stream())
                .distinct()
                .sorted(Comparator.comparing(Key::toString))
                .forEach(key -> checkDocument(
                        placed(documents.getOrDefault(key, new Document(key, 0, ABSENT))),
                        passages.getOrDefault(key, List.of())));
        finalState.deadLetters().forEach(letter -> judgement.broke(Rule.DEAD_LETTER, letter));
    }

    private Document placed(Document document) {
        return document.state().equals(DELETED)
                ? new Document(
                        document.key(), judgement.of(document.key()).placeOfTombstone(document.version()), DELETED)
                : document;
    }

    private void checkDocument(Document document, List<Passage> passages) {
        Key key = document.key();
        String state = document.state();
        String ending = key + " ends " + state + " at version " + document.version();
        Register register = judgement.of(key);
        long highestAccepted = register.highestAccepted();
        Optional<PlannedWrite> write = state.equals(ABSENT)
                ? Optional.of(PlannedWrite.delete(key, 0))
                : register.possible(document.version(), Long.MAX_VALUE);
        if (document.version() < highestAccepted) {
            judgement.broke(
                    register.isDelete(highestAccepted) && state.equals(INDEXED)
                            ? Rule.DELETED_DOCUMENT_BACK
                            : Rule.LOST_WRITE,
                    ending + ", though " + highestAccepted + " was accepted");
        } else if (write.isEmpty()) {
            judgement.broke(Rule.UNSENT_WRITE, ending);
        } else if (!state.equals(ABSENT) && !state.equals(write.get().deletes() ? DELETED : INDEXED)) {
            judgement.broke(state.equals(INDEXED) ? Rule.DELETED_DOCUMENT_BACK : Rule.LOST_WRITE, ending);
        } else {
            finalState.generations().forEach(generation -> checkPassages(write.get(), generation, passages));
        }
    }

    private void checkPassages(PlannedWrite write, int generation, List<Passage> passages) {
        String where = write.key() + " in generation " + generation;
        List<String> marks = passages.stream()
                .filter(passage -> passage.generation() == generation)
                .flatMap(passage -> passage.marks().stream())
                .toList();
        judgement.checkMarks(where, write, marks);
        if (!marks.containsAll(write.marks())) {
            judgement.broke(Rule.LOST_WRITE, where + " has " + marks + " in place of " + write.marks());
        }
    }
}
