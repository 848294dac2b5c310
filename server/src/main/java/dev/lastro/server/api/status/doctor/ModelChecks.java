package dev.lastro.server.api.status.doctor;

import dev.lastro.client.model.Finding;
import dev.lastro.client.model.GenerationState;
import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.Generation;
import dev.lastro.index.collection.ModelSignature;
import dev.lastro.index.fleet.Fleet;
import dev.lastro.index.fleet.WorkerReport;
import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.Embeddings;
import dev.lastro.models.EntailmentModel;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.Urgency;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.health.DatabaseHealth;
import dev.lastro.server.api.answer.AnswerSettings;
import dev.lastro.server.api.collections.KnownCollections;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Whether each model answers, is the one that its generations were made with, and is known to every process. */
@Component
class ModelChecks {

    private static final String COLLECTIONS = "collections";

    private final Models models;
    private final KnownCollections collections;
    private final Fleet fleet;
    private final DatabaseHealth database;
    private final AnswerSettings answers;

    ModelChecks(
            Models models, KnownCollections collections, Fleet fleet, DatabaseHealth database, AnswerSettings answers) {
        this.models = models;
        this.collections = collections;
        this.fleet = fleet;
        this.database = database;
        this.answers = answers;
    }

    /** A built-in model that no collection uses is left alone, since loading it would take its memory for good. */
    List<Check> all() {
        Set<String> names = new TreeSet<>(models.configuredNames());
        collections.lastSeen().stream()
                .flatMap(collection -> collection.generations().stream())
                .map(Generation::model)
                .filter(models.embeddingNames()::contains)
                .forEach(names::add);
        if (answers.model() != null && answers.verifier() != null) {
            names.add(answers.verifier());
        }
        answers.borderlineReranker(models).ifPresent(names::add);
        answers.borderlineEmbedder(models).ifPresent(names::add);
        List<Check> checks = new ArrayList<>();
        for (String name : names) {
            String ifSilent = "Check that the model runs and is not overloaded, or allow it longer with --timeout.";
            checks.add(new Check("model " + name, ifSilent, () -> model("model " + name, name)));
        }
        checks.add(Check.ofStored(COLLECTIONS, database, this::coverage));
        return checks;
    }

    private List<Finding> model(String check, String name) {
        String text = ModelSignature.PROBE_TEXT;
        try {
            switch (models.spec(name)) {
                case ModelSpec.Embedder spec -> {
                    return embedder(check, models.embedding(name));
                }
                case ModelSpec.RemoteReranker spec ->
                    models.reranker(name)
                            .scores(text, List.of(text), spec.provider().timeout());
                case ModelSpec.OnnxReranker spec ->
                    models.reranker(name).scores(text, List.of(text), Duration.ofMinutes(1));
                case ModelSpec.OnnxEntailer spec ->
                    models.entailment(name).judge(List.of(new EntailmentModel.Pair(text, text)), Duration.ofMinutes(1));
                case ModelSpec.Chat spec -> {
                    if (models.chat(name)
                            .complete(
                                    "Reply with one word.",
                                    text,
                                    answers.replyTokens(),
                                    spec.provider().timeout())
                            .text()
                            .isEmpty()) {
                        return List.of(Finding.failed(
                                check,
                                "Its reply is empty.",
                                "If it reasons first, lower lastro.models." + name
                                        + ".reasoning-effort, or raise lastro.answers.reply-tokens."));
                    }
                }
            }
            return List.of(Finding.ok(check, "It answers."));
        } catch (ModelException e) {
            return List.of(Finding.failed(check, e.getMessage() + ".", remedy(e.kind(), "lastro.models." + name)));
        }
    }

    private List<Finding> embedder(String check, EmbeddingModel model) {
        Embeddings probe = model.embedPassages(List.of(ModelSignature.PROBE_TEXT), Urgency.LIVE, Admission.OPEN);
        ModelSignature answering =
                new ModelSignature(model.identity(), probe.vectors().getFirst());
        if (!database.isUp()) {
            return List.of(Check.postponed(check, "It answers. To tell whether it is the right one needs PostgreSQL."));
        }
        List<Finding> faults = new ArrayList<>();
        for (CollectionView collection : collections.all()) {
            for (Generation generation : collection.generations()) {
                if (generation.model().equals(model.name())
                        && generation.signature() != null
                        && !answering.matches(generation.signature())) {
                    faults.add(about(
                            check,
                            collection,
                            generation,
                            "was made with another model than the one that now answers as " + model.name(),
                            "Bring that model back, or run lastro rebuild and lastro switch for the collection."));
                }
            }
        }
        return Check.unless(
                faults, check, "It answers with " + answering.dimensions() + " dimensions, as its generations expect.");
    }

    private static String remedy(ModelException.Kind kind, String setting) {
        return switch (kind) {
            case UNREACHABLE ->
                "Start the provider, or correct " + setting + ".url. For a hub, check lastro.hub.url and HTTPS_PROXY.";
            case DOWNLOADING -> "Wait for it. `lastro models pull` fetches a model ahead of time.";
            case UNAUTHORIZED -> "Correct " + setting + ".api-key.";
            case NOT_FOUND, REJECTED, MALFORMED_REPLY -> "Check the type, url, model and path under " + setting + ".";
            case RATE_LIMITED -> "Wait, and set " + setting + ".requests-per-minute to what the provider allows.";
            case QUOTA_EXHAUSTED -> "Add credit to the provider's account.";
            case TIMEOUT, SERVER_ERROR -> "See the provider's own log or status. Work resumes when it is well.";
            case CIRCUIT_OPEN, BUSY -> "Check again in half a minute; the API's log has the earlier failures.";
        };
    }

    private List<Finding> coverage() {
        List<Fleet.Member> workers = fleet.alive();
        List<Finding> faults = new ArrayList<>();
        for (CollectionView collection : collections.all()) {
            for (Generation generation : collection.generations()) {
                List<String> lacking = lacking(generation.model(), workers);
                if (!lacking.isEmpty()) {
                    faults.add(about(
                            COLLECTIONS,
                            collection,
                            generation,
                            "needs the model " + generation.model() + ", which is not set on "
                                    + String.join(", ", lacking),
                            "Give every process the same lastro.models." + generation.model() + " settings."));
                }
            }
        }
        workers.forEach(worker -> worker.report().gates().stream()
                .filter(gate -> gate.reason() != null)
                .forEach(gate -> faults.add(settingAside(worker, gate))));
        return Check.unless(faults, COLLECTIONS, "Every process has the models that the collections need.");
    }

    private static Finding settingAside(Fleet.Member worker, WorkerReport.GateReport gate) {
        String remedy = gate.dependency().equals(WorkerReport.GateReport.PARSER)
                ? "Check this worker's lastro.files settings, and its free memory."
                : "If the model answers the API, compare this worker's settings and network with the API's.";
        return Finding.warning(
                COLLECTIONS, "Worker " + worker.id() + " is setting work aside. " + gate.reason() + ".", remedy);
    }

    private List<String> lacking(String model, List<Fleet.Member> workers) {
        return Stream.concat(
                        models.embeddingNames().contains(model) ? Stream.empty() : Stream.of("the API"),
                        workers.stream()
                                .filter(worker ->
                                        !worker.report().build().models().contains(model))
                                .map(worker -> "worker " + worker.id()))
                .toList();
    }

    /** Only the active generation is searched, so a fault in another holds up no more than a switch. */
    private static Finding about(
            String check, CollectionView collection, Generation generation, String fault, String remedy) {
        return new Finding(
                check,
                generation.state() == GenerationState.ACTIVE ? Finding.Severity.FAILED : Finding.Severity.WARNING,
                "The %s generation of %s %s.".formatted(generation.state().label(), collection.name(), fault),
                remedy);
    }
}
