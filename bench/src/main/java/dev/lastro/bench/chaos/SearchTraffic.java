package dev.lastro.bench.chaos;

import dev.lastro.bench.chaos.model.Event;
import dev.lastro.bench.chaos.model.GeneratedText;
import dev.lastro.bench.chaos.model.History;
import dev.lastro.bench.chaos.model.Key;
import dev.lastro.bench.chaos.model.Workload;
import dev.lastro.client.NoReplyException;
import dev.lastro.client.RequestRefusedException;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.client.model.SearchReply;
import dev.lastro.client.model.SearchRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Searches as a reader in some of a tenant's groups, and records the replies. */
record SearchTraffic(ChaosStack stack, History history, RandomGenerator random) {

    private static final Duration TIMEOUT = Duration.ofSeconds(8);
    private static final List<SearchMode> MODES = List.of(SearchMode.values());
    private static final int HITS = 20;
    private static final int QUERY_WORDS = 3;

    private static final int UNAVAILABLE = 503;

    /** Asks either for every passage of a document that was just written, or for anything of its tenant. */
    void searchNear(Key written) {
        List<String> reader = Workload.READERS.get(random.nextInt(Workload.READERS.size()));
        if (random.nextBoolean()) {
            SearchRequest.Builder query = SearchRequest.builder(GeneratedText.COMMON_WORD)
                    .mode(SearchMode.KEYWORD)
                    .filter(Map.of("document", written.id()));
            history.add(search(written.tenant(), reader, written.id(), query));
        } else {
            SearchRequest.Builder query = SearchRequest.builder(
                            written.id() + " " + GeneratedText.words(random, QUERY_WORDS))
                    .mode(MODES.get(random.nextInt(MODES.size())));
            history.add(search(written.tenant(), reader, null, query));
        }
    }

    private Event search(String tenant, List<String> reader, @Nullable String whole, SearchRequest.Builder query) {
        long began = history.now();
        try {
            SearchReply reply = stack.as(tenant)
                    .withTimeout(TIMEOUT)
                    .collection(ChaosStack.COLLECTION)
                    .search(query.k(HITS).groups(reader).build());
            return new Event.Searched(
                    began,
                    history.now(),
                    tenant,
                    reader,
                    whole,
                    reply.generation(),
                    reply.hits().stream().map(SearchTraffic::hitOf).toList());
        } catch (NoReplyException e) {
            return new Event.Unanswered(began, history.now(), Traffic.NO_REPLY, true);
        } catch (RequestRefusedException e) {
            boolean allowed = e.status() == UNAVAILABLE;
            return new Event.Unanswered(
                    began,
                    history.now(),
                    allowed ? e.problem().code() : e.problem().toString(),
                    allowed);
        }
    }

    private static Event.Hit hitOf(Hit hit) {
        JsonNode metadata = hit.metadata().tree();
        return new Event.Hit(
                hit.documentId(),
                metadata.path("place").asLong(hit.version()),
                metadata.path("draft").asInt(0),
                GeneratedText.marksIn(hit.text()));
    }
}
