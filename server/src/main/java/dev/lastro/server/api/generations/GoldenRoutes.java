package dev.lastro.server.api.generations;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.key.Role;
import dev.lastro.index.quality.GoldenSet;
import dev.lastro.index.quality.QualityRecords;
import dev.lastro.index.search.Scope;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.http.Problem;
import dev.lastro.text.cleaning.Cleaner;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}/golden")
@Tag(name = "Generations")
class GoldenRoutes {

    /** The gate runs within the request that switches. */
    private static final int MAX_QUESTIONS = 1_000;

    record GoldenRequest(
            @Nullable Double tolerance, @Nullable List<QuestionRequest> questions) {}

    record QuestionRequest(
            @Nullable String question,
            @Nullable String tenant,
            @Nullable List<String> groups,
            @Nullable List<String> expected) {}

    private final KnownCollections collections;
    private final QualityRecords records;

    GoldenRoutes(KnownCollections collections, QualityRecords records) {
        this.collections = collections;
        this.records = records;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "The questions that the quality gate asks")
    GoldenSet get(@PathVariable String collection) {
        return records.golden(collections.current(collection));
    }

    @PutMapping
    @Requires(Role.ADMIN)
    @Operation(summary = "Replace the golden questions. With none, the gate checks completeness and sampled passages")
    GoldenSet put(@PathVariable String collection, @RequestBody GoldenRequest request) {
        List<QuestionRequest> questions = Problem.required("questions", request.questions());
        double tolerance = requireNonNullElse(request.tolerance(), GoldenSet.NONE.tolerance());
        if (questions.size() > MAX_QUESTIONS) {
            throw Problem.tooLarge("There are " + questions.size() + " questions; the limit is " + MAX_QUESTIONS);
        }
        if (tolerance < 0 || tolerance > 1) {
            throw Problem.invalid("\"tolerance\" must be from 0 to 1");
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

    private static GoldenSet.Question check(int number, QuestionRequest request, Redaction redaction) {
        String text = Cleaner.clean(requireNonNullElse(request.question(), "")).strip();
        List<String> expected = requireNonNullElse(request.expected(), List.of());
        if (text.isEmpty() || request.tenant() == null || expected.isEmpty()) {
            throw Problem.invalid("Question " + number
                    + " needs a \"question\", a \"tenant\" and the ids of its \"expected\" documents");
        }
        Scope scope = new Scope(request.tenant(), requireNonNullElse(request.groups(), List.of()));
        return new GoldenSet.Question(redaction.apply(text), scope.tenant(), scope.groups(), expected);
    }
}
