package dev.lastro.server.api.search;

import com.github.benmanes.caffeine.cache.AsyncCache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.lastro.index.collection.Generation;
import dev.lastro.models.Admission;
import dev.lastro.models.EmbeddingModel;
import dev.lastro.models.UnitVectors;
import dev.lastro.models.Urgency;
import dev.lastro.models.registry.Models;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * Finds the cosine that a question has with text that has nothing to do with it. That is near 0 for some models and
 * 0.7 for others, and higher in a language that the model does not know, so no fixed cosine can mean "related".
 */
@Component
class Baselines {
    private static final int MAX_GENERATIONS = 1_000;

    /** One list a language, all of one length, on subjects so far apart that no question is near more than one. */
    private static final List<List<String>> UNRELATED = List.of(
            List.of(
                    "The dough rests overnight under a damp cloth, and is baked at dawn in a wood oven.",
                    "Saturn's rings are made of ice, and are thinner than most people would guess.",
                    "The committee approved the minutes and moved the next meeting to a Thursday.",
                    "She tuned the cello, opened the window and played until the neighbours came home.",
                    "Tighten the left bolt first, then slide the shelf into the groove at the back.",
                    "The village lies at the end of a valley, where shepherds once spent the winter."),
            List.of(
                    "A massa descansa durante a noite sob um pano úmido e é assada de madrugada no forno a lenha.",
                    "Os anéis de Saturno são feitos de gelo e são mais finos do que se costuma imaginar.",
                    "O síndico leu a ata e transferiu a próxima reunião dos moradores para uma quinta-feira.",
                    "Ela afinou o violoncelo, abriu a janela e tocou até os vizinhos voltarem para casa.",
                    "Aperte primeiro o parafuso da esquerda e depois encaixe a prateleira na ranhura do fundo.",
                    "A aldeia fica no fim de um vale, onde os pastores costumavam passar o inverno."),
            List.of(
                    "La masa reposa toda la noche bajo un paño húmedo y se cuece al alba en un horno de leña.",
                    "Los anillos de Saturno son de hielo y son más delgados de lo que se suele creer.",
                    "La junta aprobó el acta y trasladó la próxima reunión de vecinos a un jueves.",
                    "Afinó el violonchelo, abrió la ventana y tocó hasta que los vecinos volvieron a casa.",
                    "Apriete primero el tornillo izquierdo y luego deslice el estante por la ranura del fondo.",
                    "La aldea está al final de un valle, donde los pastores solían pasar el invierno."));

    private final Models models;
    private final AsyncCache<Integer, List<List<float[]>>> byGeneration = Caffeine.newBuilder()
            .maximumSize(MAX_GENERATIONS)
            .executor(Thread::startVirtualThread)
            .buildAsync();

    Baselines(Models models) {
        this.models = models;
    }

    /** Starts to embed the unrelated texts, unless that has been done. */
    void prepare(Generation generation) {
        // The cache forgets a failure, and the next query meets it again.
        var unused = byGeneration.get(generation.id(), id -> embed(generation));
    }

    boolean areKnown(Generation generation) {
        return byGeneration.synchronous().getIfPresent(generation.id()) != null;
    }

    /** Empty if the model does not embed the unrelated texts in time, which it is asked to once a process. */
    OptionalDouble of(Generation generation, float[] question, Duration timeout) {
        try {
            List<List<float[]>> languages = byGeneration
                    .get(generation.id(), id -> embed(generation))
                    .get(timeout.toNanos(), TimeUnit.NANOSECONDS);
            return languages.stream()
                    .mapToDouble(texts -> texts.stream()
                            .mapToDouble(text -> UnitVectors.cosine(text, question))
                            .average()
                            .orElseThrow())
                    .max();
        } catch (ExecutionException | TimeoutException e) {
            return OptionalDouble.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return OptionalDouble.empty();
        }
    }

    private List<List<float[]>> embed(Generation generation) {
        EmbeddingModel model = models.embedding(generation.model());
        List<float[]> vectors = model.embedPassages(
                        UNRELATED.stream().flatMap(List::stream).toList(), Urgency.LIVE, Admission.OPEN)
                .vectors();
        int each = UNRELATED.getFirst().size();
        return IntStream.range(0, UNRELATED.size())
                .mapToObj(i -> vectors.subList(i * each, (i + 1) * each))
                .toList();
    }
}
