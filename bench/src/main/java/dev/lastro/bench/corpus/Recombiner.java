package dev.lastro.bench.corpus;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes any number of one-passage documents from real sentences. No two are the same, so no vector is reused. */
public final class Recombiner {

    private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s+(?=[A-Z])");
    private static final int SENTENCES = 3;
    private static final int SHORTEST = 40;
    /** Three of these fit one passage of either model. */
    private static final int LONGEST = 250;

    private static final long SEED = 1;

    private final List<String> sentences;
    private final RandomGenerator random = new SplittableRandom(SEED);
    private final Set<String> made = new HashSet<>();

    public Recombiner(List<Text> source) {
        sentences = source.stream()
                .flatMap(text -> SENTENCE_END.splitAsStream(text.body()))
                .filter(sentence -> sentence.length() >= SHORTEST && sentence.length() <= LONGEST)
                .distinct()
                .toList();
    }

    /** The sentences of a document that was made here; of any other text, that text alone. */
    public static List<String> partsOf(String text) {
        List<String> parts = SENTENCE_END.splitAsStream(text).toList();
        return parts.size() < SENTENCES ? List.of(text) : parts;
    }

    public List<Text> next(int count) {
        if (Math.pow(sentences.size(), SENTENCES) < 2.0 * (made.size() + count)) {
            throw new IllegalArgumentException(sentences.size() + " sentences are too few for " + count + " documents");
        }
        List<Text> texts = new ArrayList<>();
        while (texts.size() < count) {
            String body = random.ints(SENTENCES, 0, sentences.size())
                    .mapToObj(sentences::get)
                    .collect(Collectors.joining(" "));
            if (made.add(body)) {
                texts.add(new Text("r" + made.size(), "", body));
            }
        }
        return texts;
    }
}
