package dev.lastro.bench.chaos.limits;

import dev.lastro.bench.chaos.model.GeneratedText;
import java.util.random.RandomGenerator;

/** What a large input is made of: distinct sentences, so that it makes as many passages as a real one. */
final class FillerText {

    private static final int WORDS_IN_A_SENTENCE = 12;
    private static final int SENTENCES_IN_A_PARAGRAPH = 5;

    private FillerText() {}

    /** ASCII of exactly this length, which ends in the word: finding that shows that nothing was cut off. */
    static String text(int length, String lastWord, RandomGenerator random) {
        int body = length - lastWord.length() - 1;
        StringBuilder text = new StringBuilder(length);
        for (int sentence = 1; text.length() < body; sentence++) {
            text.append(GeneratedText.words(random, WORDS_IN_A_SENTENCE))
                    .append(sentence % SENTENCES_IN_A_PARAGRAPH == 0 ? ".\n\n" : ". ");
        }
        text.setLength(Math.min(body, text.length()));
        return text.repeat(' ', body - text.length() + 1).append(lastWord).toString();
    }
}
