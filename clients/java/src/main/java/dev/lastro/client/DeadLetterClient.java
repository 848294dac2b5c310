package dev.lastro.client;

import dev.lastro.client.model.DeadLetter;
import dev.lastro.client.model.DeadLetterFilter;
import dev.lastro.client.model.DeadLetterSelection;
import java.util.List;

/** The writes that failed for good, and what an operator can do about them. */
public final class DeadLetterClient {
    private static final String PATH = "/v1/dead-letters";

    private final Transport transport;

    DeadLetterClient(Transport transport) {
        this.transport = transport;
    }

    /** Newest first. */
    public Paged<DeadLetter> list(DeadLetterFilter filter) {
        return transport.paged(filtered(PATH, filter), DeadLetter.class);
    }

    /** Counts the letters by cause. */
    public List<DeadLetter.Cause> causes(DeadLetterFilter filter) {
        return transport.items(filtered(PATH + "/causes", filter), DeadLetter.Cause.class);
    }

    /** Refused with {@code NOT_FOUND} once the letter has been replayed, discarded or resolved by a later write. */
    public DeadLetter.Detail get(long id) {
        return transport.call(ApiCall.get(PATH + "/" + id), DeadLetter.Detail.class);
    }

    /** What happened to a letter, even after it has gone. */
    public List<DeadLetter.Event> history(long id) {
        return transport.items(ApiCall.get(PATH + "/" + id + "/history"), DeadLetter.Event.class);
    }

    /** The message as it was sent, unredacted. The download is recorded. */
    public byte[] body(long id) {
        return transport.call(ApiCall.get(PATH + "/" + id + "/body")).body();
    }

    /** Has the workers try the letters again, and returns how many they are. */
    public int replay(DeadLetterSelection letters) {
        return transport
                .call(ApiCall.post(PATH + "/replay", letters), DeadLetter.Count.class)
                .count();
    }

    /** Deletes the letters for good, and returns how many they were. */
    public int discard(DeadLetterSelection letters) {
        return transport
                .call(ApiCall.post(PATH + "/discard", letters), DeadLetter.Count.class)
                .count();
    }

    private static ApiCall filtered(String path, DeadLetterFilter filter) {
        return ApiCall.get(path)
                .with("code", filter.code())
                .with("collection", filter.collection())
                .with("tenant", filter.tenant())
                .with("since", filter.since())
                .with("until", filter.until());
    }
}
