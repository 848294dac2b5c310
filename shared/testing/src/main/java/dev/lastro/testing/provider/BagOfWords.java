package dev.lastro.testing.provider;

import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A model in which each word has a fixed random direction, so that texts which share words are near each other. */
record BagOfWords(int dimensions, long seed) {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]+");

    /** A word is a token. */
    static int tokens(List<String> inputs) {
        return inputs.stream().mapToInt(input -> words(input).size()).sum();
    }

    /** Not of unit length: no provider promises that. */
    float[] vector(String text) {
        float[] vector = new float[dimensions];
        for (String word : words(text)) {
            SplittableRandom direction = new SplittableRandom((seed << Integer.SIZE) + word.hashCode());
            for (int i = 0; i < dimensions; i++) {
                vector[i] += direction.nextFloat(-1, 1);
            }
        }
        return vector;
    }

    static ObjectNode reply(Call call, Function<String, float[]> model) {
        ObjectNode reply = JsonNodeFactory.instance.objectNode().put("object", "list");
        reply.set("model", call.request().get("model"));
        ArrayNode items = reply.putArray("data");
        for (String input : call.inputs()) {
            int index = items.size();
            ArrayNode numbers = items.addObject()
                    .put("object", "embedding")
                    .put("index", index)
                    .putArray("embedding");
            for (float number : model.apply(input)) {
                numbers.add(number);
            }
        }
        int tokens = tokens(call.inputs());
        reply.putObject("usage").put("prompt_tokens", tokens).put("total_tokens", tokens);
        return reply;
    }

    private static List<String> words(String text) {
        List<String> words = WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
        return words.isEmpty() ? List.of(text) : words;
    }
}
