package dev.lastro.server.api.answer;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.client.model.CacheState;
import dev.lastro.client.model.CacheState.Cleared;
import dev.lastro.client.model.CalibrationReply;
import dev.lastro.client.model.CalibrationRequest;
import dev.lastro.client.model.CalibrationRequest.LabelledPair;
import dev.lastro.client.model.ErrorCode;
import dev.lastro.index.answer.CachedAnswers;
import dev.lastro.index.answer.SemanticThresholds;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.collection.Redaction;
import dev.lastro.index.key.Grant;
import dev.lastro.server.api.collections.KnownCollections;
import dev.lastro.server.api.error.ApiException;
import dev.lastro.server.api.error.Validation;
import dev.lastro.server.api.search.QueryValidator;
import dev.lastro.server.api.traces.Tracer;
import dev.lastro.text.answer.Calibration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Shows and clears a collection's cached answers, and calibrates its semantic cache. */
@Service
public class CacheService {
    private static final double DEFAULT_ERROR_BUDGET = 0.01;
    private static final int MAX_PAIRS = 5_000;

    private final KnownCollections collections;
    private final CachedAnswers answers;
    private final SemanticThresholds thresholds;
    private final Calibrator calibrator;
    private final QueryValidator queries;
    private final Tracer tracer;

    CacheService(
            KnownCollections collections,
            CachedAnswers answers,
            SemanticThresholds thresholds,
            Calibrator calibrator,
            QueryValidator queries,
            Tracer tracer) {
        this.collections = collections;
        this.answers = answers;
        this.thresholds = thresholds;
        this.calibrator = calibrator;
        this.queries = queries;
        this.tracer = tracer;
    }

    public CacheState state(String collection) {
        CollectionView view = collections.current(collection);
        return new CacheState(Optional.ofNullable(view.active().signature())
                .flatMap(model -> thresholds.find(view.id(), model))
                .orElse(null));
    }

    public Cleared clear(String collection, @Nullable String tenant) {
        return new Cleared(answers.clear(collections.current(collection).id(), tenant));
    }

    public CacheState disable(String collection) {
        thresholds.remove(collections.current(collection).id());
        return state(collection);
    }

    public CalibrationReply calibrate(String collection, CalibrationRequest request) {
        CollectionView view = collections.current(collection);
        List<Calibrator.Pair> pairs = checked(
                Validation.required("pairs", request.pairs()), view.settings().redaction());
        double budget = requireNonNullElse(request.errorBudget(), DEFAULT_ERROR_BUDGET);
        if (budget < 0 || budget >= 1) {
            throw ApiException.invalid("\"error_budget\" must be a share from 0 to below 1, such as 0.01");
        }
        ModelSignature model = view.active().signature();
        if (model == null) {
            throw new ApiException(
                    ErrorCode.MODEL_UNBOUND,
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
                calibration.rows().stream()
                        .map(row -> new CalibrationReply.Threshold(
                                row.threshold(), row.hits(), row.wrongHits(), row.hitRate(), row.wrongHitRate()))
                        .toList(),
                recommended,
                state(collection).semanticThreshold());
    }

    private List<Calibrator.Pair> checked(List<LabelledPair> pairs, Redaction redaction) {
        if (pairs.isEmpty() || pairs.size() > MAX_PAIRS) {
            throw ApiException.invalid("\"pairs\" must have from 1 to " + MAX_PAIRS + " pairs, not " + pairs.size());
        }
        return pairs.stream()
                .map(pair -> new Calibrator.Pair(
                        redaction.apply(queries.text("a", pair.a())),
                        redaction.apply(queries.text("b", pair.b())),
                        Validation.required("same", pair.same())))
                .toList();
    }
}
