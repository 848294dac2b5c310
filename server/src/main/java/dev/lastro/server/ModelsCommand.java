package dev.lastro.server;

import dev.lastro.cli.terminal.CliException;
import dev.lastro.cli.terminal.Output;
import dev.lastro.cli.terminal.ProgressBar;
import dev.lastro.cli.terminal.Table;
import dev.lastro.client.model.Items;
import dev.lastro.models.ModelException;
import dev.lastro.models.ModelSpec;
import dev.lastro.models.gguf.SmolLm;
import dev.lastro.models.hub.ModelCache;
import dev.lastro.models.registry.Models;
import dev.lastro.runtime.ModelConfiguration;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiConsumer;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.json.JsonMapper;

/** Unlike the other commands, it works on this machine and calls no API, so that it can run while an image is built. */
@Command(
        name = "models",
        description = "List the models that this machine's settings give, or fetch some ahead of time.")
final class ModelsCommand implements Runnable {

    private record Row(String name, String kind, String source, String state) {}

    private final Output output;

    ModelsCommand(Output output) {
        this.output = output;
    }

    @Override
    public void run() {
        withModels((models, cache) -> show(models.names().stream()
                .sorted()
                .map(name -> row(name, models.spec(name), cache))
                .toList()));
    }

    @Command(name = "pull", description = "Fetch models from their hub into this machine's cache.")
    void pull(
            @Parameters(arity = "1..*", paramLabel = "NAME", description = "Such as multilingual or reranker.")
                    List<String> names) {
        withModels((models, cache) -> {
            for (String name : names) {
                if (models.spec(name) instanceof ModelSpec.Local local
                        && local.source() instanceof ModelSpec.Source.Hub hub) {
                    cache.pull(name, hub, progressOf(name));
                }
            }
            show(names.stream().map(name -> row(name, models.spec(name), cache)).toList());
        });
    }

    @Command(
            name = "demo-chat",
            hidden = true,
            description = "Fetch the demo's chat model, and print its file for llama.cpp.")
    void demoChat() {
        withModels((models, cache) -> output.terminal()
                .print(SmolLm.SMALL.gguf(cache, progressOf("SmolLM2")).toString()));
    }

    private ModelCache.Progress progressOf(String name) {
        ProgressBar bar = new ProgressBar(output.terminal());
        return (bytes, total) -> bar.draw(bytes, total, () -> "%s, %d MB".formatted(name, total / 1_000_000));
    }

    private void show(List<Row> rows) {
        output.show(
                JsonMapper.shared().valueToTree(new Items<>(rows)),
                Table.of(rows)
                        .column("name", Row::name)
                        .column("kind", Row::kind)
                        .column("source", Row::source)
                        .column("state", Row::state),
                "");
    }

    private static Row row(String name, ModelSpec spec, ModelCache cache) {
        String kind = switch (spec) {
            case ModelSpec.Embedder embedder -> "embedder";
            case ModelSpec.Reranking reranker -> "reranker";
            case ModelSpec.OnnxEntailer entailer -> "verifier";
            case ModelSpec.Chat chat -> "chat";
        };
        if (spec instanceof ModelSpec.Remote remote) {
            return new Row(name, kind, remote.provider().model(), "remote");
        }
        return switch (((ModelSpec.Local) spec).source()) {
            case ModelSpec.Source.Jar(String resource) -> new Row(name, kind, resource, "built in");
            case ModelSpec.Source.Folder(Path path) -> new Row(name, kind, path.toString(), "in its folder");
            case ModelSpec.Source.Hub hub ->
                new Row(
                        name,
                        kind,
                        hub.repository(),
                        cache.find(hub).map(folder -> "in " + folder.root()).orElse("not fetched"));
        };
    }

    /** Reads the settings as a server would, and starts nothing else. */
    private static void withModels(BiConsumer<Models, ModelCache> work) {
        SpringApplication settings = new SpringApplication(ModelConfiguration.class);
        try (ConfigurableApplicationContext context = settings.run(
                "--spring.main.web-application-type=none",
                "--spring.main.banner-mode=off",
                "--logging.level.root=off")) {
            work.accept(context.getBean(Models.class), context.getBean(ModelCache.class));
        } catch (ModelException e) {
            throw new CliException(e.getMessage() + ".");
        } catch (BeanCreationException e) {
            throw new CliException(e.getMostSpecificCause().getMessage() + ".");
        }
    }
}
