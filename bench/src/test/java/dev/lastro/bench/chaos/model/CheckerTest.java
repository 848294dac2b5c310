package dev.lastro.bench.chaos.model;

import static dev.lastro.bench.chaos.model.Event.Ack.QUEUED;
import static dev.lastro.bench.chaos.model.Event.Ack.REFUSED;
import static dev.lastro.bench.chaos.model.Event.Ack.SETTLED;
import static dev.lastro.bench.chaos.model.Event.Ack.UNKNOWN;
import static dev.lastro.bench.chaos.model.Event.Ack.WRONG;
import static dev.lastro.bench.chaos.model.Violation.Rule.DEAD_LETTER;
import static dev.lastro.bench.chaos.model.Violation.Rule.DELETED_DOCUMENT_BACK;
import static dev.lastro.bench.chaos.model.Violation.Rule.DOUBLED_PASSAGE;
import static dev.lastro.bench.chaos.model.Violation.Rule.FOREIGN_HIT;
import static dev.lastro.bench.chaos.model.Violation.Rule.LOST_WRITE;
import static dev.lastro.bench.chaos.model.Violation.Rule.MIXED_VERSIONS;
import static dev.lastro.bench.chaos.model.Violation.Rule.STALE_PASSAGE;
import static dev.lastro.bench.chaos.model.Violation.Rule.UNSENT_WRITE;
import static dev.lastro.bench.chaos.model.Violation.Rule.WRONG_REPLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lastro.bench.chaos.model.Event.Ack;
import dev.lastro.bench.chaos.model.Event.Hit;
import dev.lastro.bench.chaos.model.Violation.Rule;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each test begins with the first version of one document applied. */
class CheckerTest {

    private static final Key KEY = new Key("acme", "d1");
    private static final String KEPT = GeneratedText.mark(KEY, 0, 1);
    private static final String OLD = GeneratedText.mark(KEY, 1, 1);
    private static final String NEW = GeneratedText.mark(KEY, 1, 2);
    private static final PlannedWrite FIRST = new PlannedWrite(KEY, 1, 1, List.of(KEPT, OLD));
    private static final PlannedWrite SECOND = new PlannedWrite(KEY, 2, 2, List.of(KEPT, NEW));
    private static final PlannedWrite DELETE = PlannedWrite.delete(KEY, 3);

    private final History history = new History();
    private long time;

    CheckerTest() {
        send(FIRST, SETTLED);
    }

    @Test
    void aRunThatKeepsEveryPromisePasses() {
        findWhole(hitsOf(FIRST));
        send(SECOND, QUEUED);
        findWhole(hitsOf(FIRST));
        findWhole(hitsOf(SECOND));
        search(hit(SECOND, NEW));
        send(DELETE, QUEUED);
        findWhole();
        send(FIRST, SETTLED);

        assertThat(broken(endingOn(DELETE))).isEmpty();
    }

    @Test
    void aWriteWithAnUnknownOutcomeMayOrMayNotApply() {
        send(SECOND, UNKNOWN);

        assertThat(broken(endingOn(FIRST))).isEmpty();
        assertThat(broken(endingOn(SECOND))).isEmpty();
    }

    @Test
    void aWriteThatASearchHasSeenMustStay() {
        send(SECOND, UNKNOWN);
        search(hit(SECOND, NEW));

        assertThat(broken(endingOn(FIRST))).containsExactly(LOST_WRITE);
    }

    @Test
    void anAcceptedWriteMustBeThereInTheEndWholeAndInEveryGeneration() {
        send(SECOND, QUEUED);
        FinalState whole = endingOn(SECOND);

        assertThat(broken(endingOn(FIRST))).containsExactly(LOST_WRITE);
        assertThat(broken(new FinalState(List.of(), List.of(1), List.of(), List.of())))
                .containsExactly(LOST_WRITE);
        assertThat(broken(ending(2, "queued", KEPT, OLD))).containsExactly(LOST_WRITE);
        assertThat(broken(ending(2, "indexed", KEPT))).containsExactly(LOST_WRITE);
        assertThat(broken(new FinalState(whole.documents(), List.of(1, 2), whole.passages(), List.of())))
                .containsExactly(LOST_WRITE);
    }

    @Test
    void anIndexedDocumentMustBeFound() {
        findWhole();

        assertThat(broken(endingOn(FIRST))).containsExactly(LOST_WRITE);
    }

    @Test
    void noPassageMayBeLeftOverOrStoredTwice() {
        send(SECOND, QUEUED);

        assertThat(broken(ending(2, "indexed", KEPT, NEW, OLD))).containsExactly(STALE_PASSAGE);
        assertThat(broken(ending(2, "indexed", KEPT, NEW, NEW))).containsExactly(DOUBLED_PASSAGE);
    }

    @Test
    void noPassageMayBeReturnedTwice() {
        search(hit(FIRST, OLD), hit(FIRST, OLD));

        assertThat(broken(endingOn(FIRST))).containsExactly(DOUBLED_PASSAGE);
    }

    @Test
    void aSearchMayNotGoBackBehindAReceipt() {
        send(SECOND, SETTLED);
        search(hit(FIRST, OLD));

        assertThat(broken(endingOn(SECOND))).containsExactly(STALE_PASSAGE);
    }

    @Test
    void aSearchThatOverlapsAWriteMaySeeEitherVersion() {
        long began = ++time;
        send(SECOND, SETTLED);
        history.add(new Event.Searched(began, ++time, KEY.tenant(), List.of(), KEY.id(), 1, List.of(hitsOf(FIRST))));
        history.add(new Event.Searched(began, ++time, KEY.tenant(), List.of(), KEY.id(), 1, List.of(hitsOf(SECOND))));

        assertThat(broken(endingOn(SECOND))).isEmpty();
    }

    @Test
    void aSearchMayNotReadTheOldGenerationAfterTheSwitch() {
        history.add(new Event.Switched(++time, ++time, 2));
        search(hit(FIRST, OLD));

        assertThat(broken(endingOn(FIRST))).containsExactly(STALE_PASSAGE);
    }

    @Test
    void aDeletedDocumentMayNotComeBackInTheIndex() {
        send(DELETE, QUEUED);

        assertThat(broken(endingOn(FIRST))).containsExactly(DELETED_DOCUMENT_BACK);
        assertThat(broken(ending(3, "indexed"))).containsExactly(DELETED_DOCUMENT_BACK);
        assertThat(broken(ending(3, "deleted", OLD))).containsExactly(DELETED_DOCUMENT_BACK);
    }

    @Test
    void aDeletedDocumentMayNotComeBackInASearch() {
        send(DELETE, SETTLED);
        search(hit(FIRST, OLD));

        assertThat(broken(endingOn(DELETE))).containsExactly(DELETED_DOCUMENT_BACK, Rule.DENIED_HIT);
    }

    @Test
    void aReaderMayNotFindWhatAnAcknowledgedRestrictionDeniesThem() {
        PlannedWrite restricted =
                new PlannedWrite(KEY, 2, 2, FIRST.marks(), List.of("red"), PlannedWrite.Versioning.NUMBERED, 2L);
        send(restricted, QUEUED);
        history.add(
                new Event.Searched(++time, ++time, KEY.tenant(), List.of("red"), null, 1, List.of(hit(FIRST, OLD))));
        findWhole();
        assertThat(broken(endingOn(restricted))).isEmpty();

        search(hit(FIRST, OLD));
        search(hit(restricted, OLD));

        assertThat(broken(endingOn(restricted))).containsExactly(Rule.DENIED_HIT, Rule.DENIED_HIT);
    }

    @Test
    void aDeleteThatIsQueuedWhilePostgresIsDownPromisesNothingYet() {
        history.add(new Event.InjectedFault(++time, time + 10, Fault.CRASH_POSTGRES, true, "down"));
        send(DELETE, QUEUED);
        search(hit(FIRST, OLD));

        assertThat(broken(endingOn(DELETE))).isEmpty();
    }

    @Test
    void aReplyMayNotMixVersionsNorHavePartOfOne() {
        send(SECOND, QUEUED);
        search(hit(FIRST, OLD), hit(SECOND, NEW));
        search(new Hit(KEY.id(), SECOND.version(), FIRST.draft(), List.of(NEW)));
        findWhole(hit(SECOND, KEPT));

        assertThat(broken(endingOn(SECOND))).containsExactly(MIXED_VERSIONS, MIXED_VERSIONS, MIXED_VERSIONS);
    }

    @Test
    void aReplyMayNotHaveAnotherTenantsPassage() {
        search(hit(SECOND, GeneratedText.mark(new Key("globex", KEY.id()), 0, 1)));

        assertThat(broken(endingOn(FIRST))).containsExactly(FOREIGN_HIT);
    }

    @Test
    void noDeadLetterMayBeLeft() {
        FinalState whole = endingOn(FIRST);

        assertThat(broken(new FinalState(whole.documents(), List.of(1), whole.passages(), List.of("worker_crash"))))
                .containsExactly(DEAD_LETTER);
    }

    @Test
    void aRefusedWriteMayNotApply() {
        send(SECOND, REFUSED);
        search(hit(SECOND, NEW));

        assertThat(broken(endingOn(SECOND))).containsExactly(UNSENT_WRITE, UNSENT_WRITE);
    }

    @Test
    void onlyAnOutageExcusesAnError() {
        send(SECOND, WRONG);
        history.add(new Event.Unanswered(++time, ++time, "internal_error", false));
        history.add(new Event.Unanswered(++time, ++time, "overloaded", true));

        assertThat(broken(endingOn(FIRST))).containsExactly(WRONG_REPLY, WRONG_REPLY);
    }

    @Test
    void aRunProvesNothingUnlessItsFaultsStruckAndEnoughSucceeded() {
        List<Fault> planned = List.of(Fault.KILL_WORKER, Fault.KILL_WORKER);
        history.add(new Event.InjectedFault(++time, ++time, Fault.KILL_WORKER, true, "killed"));
        history.add(new Event.InjectedFault(++time, ++time, Fault.KILL_WORKER, false, "it was idle"));
        send(SECOND, UNKNOWN);
        search();

        assertThat(Checker.unproven(history, planned, 2, 1))
                .extracting(Violation::detail)
                .containsExactly(
                        "KILL_WORKER did not strike",
                        "1 writes were accepted, of the 2 needed",
                        "No write was accepted by PRODUCER",
                        "No search found a whole document",
                        "0 searches had hits, of the 1 needed");

        history.add(new Event.InjectedFault(++time, ++time, Fault.KILL_WORKER, true, "killed"));
        history.add(new Event.Sent(++time, ++time, Request.Route.PRODUCER, SECOND, QUEUED, "confirmed"));
        findWhole(hitsOf(FIRST));

        assertThat(Checker.unproven(history, planned, 2, 1)).isEmpty();
        assertThat(Checker.unproven(new History(), List.of(), 0, 0))
                .extracting(Violation::detail)
                .contains("No receipt had an outcome");
    }

    private void send(PlannedWrite write, Ack ack) {
        history.add(new Event.Sent(++time, ++time, Request.Route.HTTP, write, ack, ack.name()));
    }

    private void search(Hit... hits) {
        history.add(new Event.Searched(++time, ++time, KEY.tenant(), List.of(), null, 1, List.of(hits)));
    }

    private void findWhole(Hit... hits) {
        history.add(new Event.Searched(++time, ++time, KEY.tenant(), List.of(), KEY.id(), 1, List.of(hits)));
    }

    private List<Rule> broken(FinalState finalState) {
        return Checker.broken(history, finalState).stream().map(Violation::rule).toList();
    }

    private static Hit hit(PlannedWrite write, String mark) {
        return new Hit(KEY.id(), write.version(), write.draft(), List.of(mark));
    }

    private static Hit[] hitsOf(PlannedWrite write) {
        return write.marks().stream().map(mark -> hit(write, mark)).toArray(Hit[]::new);
    }

    private static FinalState endingOn(PlannedWrite write) {
        return ending(
                write.version(),
                write.deletes() ? "deleted" : "indexed",
                write.marks().toArray(String[]::new));
    }

    private static FinalState ending(long version, String state, String... marks) {
        List<FinalState.Passage> passages = Stream.of(marks)
                .map(mark -> new FinalState.Passage(1, KEY, List.of(mark)))
                .toList();
        return new FinalState(List.of(new FinalState.Document(KEY, version, state)), List.of(1), passages, List.of());
    }
}
