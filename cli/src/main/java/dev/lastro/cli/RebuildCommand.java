package dev.lastro.cli;

import dev.lastro.cli.client.ApiException;
import dev.lastro.cli.client.CliException;
import dev.lastro.cli.client.JsonTrees;
import dev.lastro.cli.client.Request;
import java.time.Duration;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "rebuild", description = "Build a new generation from the stored text, while search and writes go on.")
final class RebuildCommand implements Runnable {

    private static final Duration POLL = Duration.ofMillis(500);

    /** Without a terminal, progress is noted in steps of this many per cent. */
    private static final int STEP = 10;

    @Option(names = "--model", paramLabel = "NAME", description = "The embedding model (the active generation's).")
    @Nullable
    String model;

    @Option(names = "--max-tokens", paramLabel = "N", description = "The longest passage (the active generation's).")
    @Nullable
    Integer maxTokens;

    @Option(names = "--dry-run", description = "Only estimate passages, tokens and cost.")
    boolean dryRun;

    @Option(names = "--no-wait", description = "Return once it has started.")
    boolean noWait;

    @Option(names = "--follow", description = "Start nothing; show the progress of the rebuild under way.")
    boolean follow;

    @Option(names = "--cancel", description = "Cancel the rebuild under way.")
    boolean cancel;

    private final Session session;
    private final GenerationLookup generations;

    RebuildCommand(Session session) {
        this.session = session;
        this.generations = new GenerationLookup(session);
    }

    @Override
    public void run() {
        boolean starting = model != null || maxTokens != null || dryRun || noWait;
        if (Stream.of(starting, follow, cancel).filter(given -> given).count() > 1) {
            throw CliException.misuse("--follow and --cancel take no other option.");
        }
        if (cancel) {
            generations.drop(underWay());
        } else if (follow) {
            follow(underWay());
        } else {
            start();
        }
    }

    private int underWay() {
        return generations.inState("building", "No rebuild is under way.");
    }

    private void start() {
        ObjectNode request = JsonTrees.object().put("dry_run", dryRun);
        JsonTrees.putIfGiven(request, "model", model);
        JsonTrees.putIfGiven(request, "max_tokens", maxTokens);
        JsonNode reply = session.admin().call(Request.post(generations.path(), request));
        if (dryRun) {
            session.show(reply, describe(reply));
            return;
        }
        session.terminal().note(describe(reply));
        int generation = reply.path("generation").asInt();
        if (noWait) {
            session.show(reply, "Generation " + generation + " is building. Watch it with `lastro rebuild --follow`.");
        } else {
            follow(generation);
        }
    }

    /** The fleet does the work, so interrupting this stops nothing. */
    private void follow(int generation) {
        String noted = "";
        while (true) {
            JsonNode state = poll(generation);
            if (!state.path("state").asString("building").equals("building")) {
                session.show(state, "Generation " + generation + " is ready. Run `lastro switch` to search it.");
                return;
            }
            if (state.path("failed").asLong(0) > 0 && state.path("failed").equals(state.path("pending"))) {
                throw new CliException("The rebuild is held up by " + state.path("failed")
                        + " documents that fail, such as " + state.path("error").asString()
                        + ". They are tried again; mend or delete them, or cancel with --cancel.");
            }
            String step = String.valueOf(percent(state) / STEP);
            if (session.terminal().showsProgress()) {
                session.terminal().progress(progress(state));
            } else if (!step.equals(noted)) {
                session.terminal().note(progress(state));
                noted = step;
            }
        }
    }

    /** Empty while the API is away, which a rebuild outlasts. */
    private JsonNode poll(int generation) {
        try {
            Thread.sleep(POLL);
            return generations
                    .find("generation", generation)
                    .orElseThrow(() -> new CliException("The rebuild was cancelled."));
        } catch (ApiException e) {
            if (e.mayPass()) {
                return JsonTrees.object();
            }
            throw e;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CliException("Interrupted. The rebuild goes on.");
        }
    }

    private static String describe(JsonNode reply) {
        JsonNode estimate = reply.path("estimate");
        String cost = estimate.hasNonNull("cost")
                ? "costing about "
                        + estimate.path("cost")
                                .decimalValue()
                                .stripTrailingZeros()
                                .toPlainString()
                : "with no price set";
        return String.format(
                Locale.ROOT,
                "%,d documents make about %,d passages; %s embeds about %,d tokens, %s.",
                estimate.path("documents").asLong(),
                estimate.path("passages").asLong(),
                reply.path("model").asString(),
                estimate.path("tokens").asLong(),
                cost);
    }

    private static String progress(JsonNode state) {
        if (state.isEmpty()) {
            return "Waiting for the API";
        }
        if (state.path("pending").asLong() == 0) {
            return "100%, building the vector index";
        }
        String left = state.hasNonNull("eta_seconds")
                ? "about " + state.path("eta_seconds") + " s left"
                : "`lastro status` says why if this does not move";
        return String.format(
                Locale.ROOT,
                "%d%%, %,d documents to go, %s",
                percent(state),
                state.path("pending").asLong(),
                left);
    }

    private static int percent(JsonNode state) {
        return (int) (100 * state.path("progress").asDouble(0));
    }
}
