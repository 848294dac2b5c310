package dev.lastro.server.api.admin;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.GoldenRequest;
import dev.lastro.client.model.GoldenRequest.GoldenQuestion;
import dev.lastro.client.model.GoldenSet;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.quality.QualityRecords;
import dev.lastro.index.search.Scope;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.text.cleaning.Cleaner;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Service;

/** Keeps the questions that the quality gate asks. */
@Service
public class GoldenService {

    /** The gate runs within the request that switches. */
    private static final int MAX_QUESTIONS = 1_000;

    private final KnownCollections collections;
    private final QualityRecords records;

    GoldenService(KnownCollections collections, QualityRecords records) {
        this.collections = collections;
        this.records = records;
    }

    public GoldenSet get(String collection) {
        return records.golden(collections.current(collection));
    }

    public GoldenSet put(String collection, GoldenRequest request) {
        List<GoldenQuestion> questions = Validation.required("questions", request.questions());
        double tolerance = requireNonNullElse(request.tolerance(), GoldenSet.NONE.tolerance());
        if (questions.size() > MAX_QUESTIONS) {
            throw ApiException.tooLarge("There are " + questions.size() + " questions; the limit is " + MAX_QUESTIONS);
        }
        if (tolerance < 0 || tolerance > 1) {
            throw ApiException.invalid("\"tolerance\" must be from 0 to 1");
        }
        CollectionView view = collections.current(collection);
        GoldenSet golden = new GoldenSet(
                tolerance,
                IntStream.range(0, questions.size())
                        .mapToObj(i ->
                                check(i + 1, questions.get(i), view.settings().redaction()))
                        .toList());
        records.save(view, golden);
        return golden;
    }

    private static GoldenSet.Question check(int number, GoldenQuestion request, Redaction redaction) {
        String text = Cleaner.clean(requireNonNullElse(request.question(), "")).strip();
        List<String> expected = requireNonNullElse(request.expected(), List.of());
        if (text.isEmpty() || request.tenant() == null || expected.isEmpty()) {
            throw ApiException.invalid("Question " + number
                    + " needs a \"question\", a \"tenant\" and the ids of its \"expected\" documents");
        }
        Scope scope = new Scope(request.tenant(), requireNonNullElse(request.groups(), List.of()));
        return new GoldenSet.Question(redaction.apply(text), scope.tenant(), scope.groups(), expected);
    }
}
