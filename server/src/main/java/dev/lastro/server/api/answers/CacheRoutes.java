package dev.lastro.server.api.answers;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.answer.SemanticThresholds;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.key.Grant;
import dev.lastro.index.key.Role;
import dev.lastro.server.api.access.Requires;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.http.Problem;
import dev.lastro.server.api.search.Queries;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.answer.Calibration;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/collections/{collection}/cache")
@Tag(name = "Caches")
class CacheRoutes {
    private static final double DEFAULT_ERROR_BUDGET = 0.01;
    private static final int MAX_PAIRS = 5_000;

    record LabelledPair(
            @Nullable String a,
            @Nullable String b,
            @Nullable Boolean same) {}

    /** The budget is the share of hits that may be wrong. */
    record CalibrationRequest(
            @Nullable List<LabelledPair> pairs,
            @Nullable Double errorBudget,
            @Nullable Boolean enable) {}

    record CalibrationReply(
            String model,
            double errorBudget,
            List<Calibration.Row> items,
            @Nullable Double recommended,
            @Nullable Double semanticThreshold) {}

    /** The threshold is null while the semantic cache is off. */
    record CacheState(@Nullable Double semanticThreshold) {}

    record Cleared(int count) {}

    private final KnownCollections collections;
    private final CachedAnswers answers;
    private final SemanticThresholds thresholds;
    private final Calibrator calibrator;
    private final Queries queries;
    private final Tracer tracer;

    CacheRoutes(
            KnownCollections collections,
            CachedAnswers answers,
            SemanticThresholds thresholds,
            Calibrator calibrator,
            Queries queries,
            Tracer tracer) {
        this.collections = collections;
        this.answers = answers;
        this.thresholds = thresholds;
        this.calibrator = calibrator;
        this.queries = queries;
        this.tracer = tracer;
    }

    @GetMapping
    @Requires(Role.OBSERVE)
    @Operation(summary = "Whether the semantic cache is on, and at which threshold")
    CacheState state(@PathVariable String collection) {
        CollectionView view = collections.current(collection);
        return new CacheState(Optional.ofNullable(view.active().signature())
                .flatMap(model -> thresholds.find(view.id(), model))
                .orElse(null));
    }

    @DeleteMapping
    @Requires(Role.ADMIN)
    @Operation(summary = "Forget the cached answers, of one tenant or of all")
    Cleared clear(@PathVariable String collection, @RequestParam(required = false) @Nullable String tenant) {
        return new Cleared(answers.clear(collections.current(collection).id(), tenant));
    }

    @DeleteMapping("/calibration")
    @Requires(Role.ADMIN)
    @Operation(summary = "Turn the semantic cache off")
    CacheState disable(@PathVariable String collection) {
        thresholds.remove(collections.current(collection).id());
        return state(collection);
    }

    @PostMapping("/calibration")
    @Requires(Role.ADMIN)
    @Operation(
            summary =
                    "Measure the semantic cache on labelled pairs; with enable, turn it on at the recommended threshold")
    CalibrationReply calibrate(@PathVariable String collection, @RequestBody CalibrationRequest request) {
        CollectionView view = collections.current(collection);
        List<Calibrator.Pair> pairs = checked(
                Problem.required("pairs", request.pairs()), view.settings().redaction());
        double budget = requireNonNullElse(request.errorBudget(), DEFAULT_ERROR_BUDGET);
        if (budget < 0 || budget >= 1) {
            throw Problem.invalid("\"error_budget\" must be a share from 0 to below 1, such as 0.01");
        }
        ModelSignature model = view.active().signature();
        if (model == null) {
            throw new Problem(
                    HttpStatus.CONFLICT,
                    "model_unbound",
                    "No worker has reached this collection's model yet; index a document first");
        }
        Calibration calibration = tracer.trace(
                "calibration",
                Grant.EVERY_TENANT,
                collection,
                trace -> calibrator.measure(view.active(), pairs, trace));
        boolean enoughToErr = pairs.stream().filter(pair -> !pair.same()).count() >= Calibration.MIN_SAMPLE;
        Double recommended =
                calibration.recommended(budget).filter(threshold -> enoughToErr).orElse(null);
        if (recommended != null && Boolean.TRUE.equals(request.enable())) {
            thresholds.set(view.id(), model, recommended);
        }
        return new CalibrationReply(
                view.active().model(),
                budget,
                calibration.rows(),
                recommended,
                state(collection).semanticThreshold());
    }

    private List<Calibrator.Pair> checked(List<LabelledPair> pairs, Redaction redaction) {
        if (pairs.isEmpty() || pairs.size() > MAX_PAIRS) {
            throw Problem.invalid("\"pairs\" must have from 1 to " + MAX_PAIRS + " pairs, not " + pairs.size());
        }
        return pairs.stream()
                .map(pair -> new Calibrator.Pair(
                        redaction.apply(queries.text("a", pair.a())),
                        redaction.apply(queries.text("b", pair.b())),
                        Problem.required("same", pair.same())))
                .toList();
    }
}
