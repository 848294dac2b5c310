package dev.lastro.server.api.admin;

import dev.lastro.client.model.ErrorCode;
import dev.lastro.client.model.Hit;
import dev.lastro.client.model.SearchMode;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.filter.Filter;
import dev.lastro.index.search.Scope;
import dev.lastro.index.search.SearchOptions;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.search.Search;
import dev.lastro.server.api.search.SearchResult;
import dev.lastro.server.api.search.Searcher;
import dev.lastro.server.api.shedding.Priority;
import dev.lastro.server.api.shedding.Ticket;
import java.util.List;
import org.springframework.stereotype.Component;

/** The searches by which a generation is judged. */
@Component
class QualityGateSearcher {

    private final Searcher searcher;

    QualityGateSearcher(Searcher searcher) {
        this.searcher = searcher;
    }

    static Search of(Scope scope, String text, SearchMode mode, int k) {
        return new Search(scope, text, mode, Filter.none(), SearchOptions.top(k), new Ticket("", Priority.LIVE_WRITE));
    }

    /** The active generation may answer from keywords alone, which may be the very reason for the switch. */
    List<Hit> inActive(Generation active, Search search) {
        return searcher.search(active, search).hits();
    }

    /** A candidate is judged only with its model. */
    List<Hit> inCandidate(Generation candidate, Search search) {
        SearchResult found = searcher.search(candidate, search);
        if (found.degraded().contains("embedding")) {
            throw unavailable(candidate);
        }
        return found.hits();
    }

    /** Whether the model that now answers under the generation's name is the one that it was made with. */
    boolean hasItsModel(Generation generation) {
        Search probe = of(new Scope("probe", List.of()), ModelSignature.PROBE_TEXT, SearchMode.VECTOR, 1);
        return searcher.search(generation, probe).degraded().isEmpty();
    }

    static ApiException unavailable(Generation generation) {
        return new ApiException(
                ErrorCode.MODEL_UNAVAILABLE,
                "The quality gate cannot run: model " + generation.model()
                        + " is down, or is not the one that generation " + generation.id() + " was made with");
    }
}
