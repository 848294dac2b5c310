package dev.lastro.server.api.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetter.Count;
import dev.lastro.client.model.DeadLetter.Detail;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import dev.lastro.client.model.Items;
import dev.lastro.client.model.Page;
import dev.lastro.client.model.Role;
import dev.lastro.index.letter.DeadLetters;
import dev.lastro.server.api.access.Caller;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows dead letters, and replays or discards them. */
@Service
public class DeadLetterService {

    private final DeadLetters letters;

    DeadLetterService(DeadLetters letters) {
        this.letters = letters;
    }

    public Page<DeadLetter> list(
            Caller caller, DeadLetterFilter filters, @Nullable Long cursor, @Nullable Integer limit) {
        int size = Validation.pageSize(limit);
        List<DeadLetter> rows =
                letters.list(selectionOf(filters), requireNonNullElse(cursor, Long.MAX_VALUE), size + 1);
        return Page.of(
                rows.stream().map(letter -> shownTo(caller, letter)).toList(), size, last -> Long.toString(last.id()));
    }

    public Items<DeadLetter.Cause> causes(DeadLetterFilter filters) {
        return new Items<>(letters.causes(selectionOf(filters)));
    }

    public Detail show(Caller caller, long id) {
        DeadLetter letter = letters.list(DeadLetters.Selection.of(id), Long.MAX_VALUE, 1).stream()
                .findFirst()
                .orElseThrow(() -> gone(id));
        return new Detail(shownTo(caller, letter), letters.history(id));
    }

    public Items<DeadLetter.Event> history(long id) {
        return new Items<>(letters.history(id));
    }

    public byte[] body(Caller caller, long id) {
        return letters.download(id, caller.keyId())
                .orElseThrow(() -> letters.count(DeadLetters.Selection.of(id)) == 0
                        ? gone(id)
                        : ApiException.notFound("Dead letter " + id
                                + " holds no message, because its document was deleted at that version"));
    }

    public Count replay(Caller caller, DeadLetterSelection request) {
        return act(request, letters::countReplayable, selection -> letters.replay(selection, caller.keyId()));
    }

    public Count discard(Caller caller, DeadLetterSelection request) {
        return act(request, letters::count, selection -> letters.discard(selection, caller.keyId()));
    }

    private Count act(
            DeadLetterSelection request,
            ToIntFunction<DeadLetters.Selection> dryRunCount,
            ToIntFunction<DeadLetters.Selection> action) {
        DeadLetters.Selection selection = new DeadLetters.Selection(
                request.ids(),
                request.code(),
                request.collection(),
                request.tenant(),
                request.since(),
                request.until());
        // An empty body must never mean everything.
        if (selection.equals(DeadLetters.Selection.ALL) && !Objects.equals(request.all(), true)) {
            throw ApiException.invalid("Say which letters: \"ids\", a filter such as \"code\", or \"all\": true");
        }
        boolean dryRun = Objects.equals(request.dryRun(), true);
        int hidden = letters.countHiddenDocuments(selection);
        return new Count((dryRun ? dryRunCount : action).applyAsInt(selection), dryRun, hidden);
    }

    private static DeadLetters.Selection selectionOf(DeadLetterFilter filter) {
        return new DeadLetters.Selection(
                null,
                given(filter.code()),
                given(filter.collection()),
                given(filter.tenant()),
                filter.since(),
                filter.until());
    }

    private static @Nullable String given(@Nullable String value) {
        return value == null || value.isEmpty() ? null : value;
    }

    /** A preview is a tenant's text, which a key that only observes may not read. */
    private static DeadLetter shownTo(Caller caller, DeadLetter letter) {
        return caller.grant().allows(Role.READ)
                ? letter
                : new DeadLetter(
                        letter.id(),
                        letter.collection(),
                        letter.tenant(),
                        letter.documentId(),
                        letter.version(),
                        letter.lane(),
                        letter.stage(),
                        letter.code(),
                        letter.reason(),
                        letter.attempts(),
                        /* preview= */ null,
                        letter.firstFailedAt(),
                        letter.lastFailedAt(),
                        letter.hasMessage());
    }

    private static ApiException gone(long id) {
        return ApiException.notFound("There is no dead letter " + id
                + "; it may have been replayed, discarded or resolved by a later write");
    }
}
