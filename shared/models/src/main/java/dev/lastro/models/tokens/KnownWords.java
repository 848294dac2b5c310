package dev.lastro.models.tokens;

import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * Tokenises word by word, and remembers the words. Chunking counts every sentence and passage before the model reads
 * it, which would otherwise cost a tenth of what the model does. Right only where no token depends on anything beyond
 * the spaces around it.
 */
final class KnownWords {

    /** Under 25 MB. When it is full it starts over, and the common words are back at once. */
    private static final int MAX_WORDS = 100_000;

    private static final int LONGEST_WORD = 40;
    private static final int MAX_TOKENS = 8;

    private final Function<String, long[]> tokenizer;
    private final Map<String, long[]> known = new ConcurrentHashMap<>();

    KnownWords(Function<String, long[]> tokenizer) {
        this.tokenizer = tokenizer;
    }

    int count(String text) {
        LongSummaryStatistics tokens = new LongSummaryStatistics();
        forEachToken(text, tokens);
        return (int) tokens.getCount();
    }

    void forEachToken(String text, LongConsumer action) {
        int start = 0;
        for (int end = 0; end <= text.length(); end++) {
            if (end == text.length() || text.charAt(end) == ' ' || text.charAt(end) == '\n') {
                if (end > start) {
                    for (long id : idsOf(text.substring(start, end))) {
                        action.accept(id);
                    }
                }
                start = end + 1;
            }
        }
    }

    private long[] idsOf(String word) {
        long[] ids = known.get(word);
        if (ids == null) {
            ids = tokenizer.apply(word);
            if (known.size() >= MAX_WORDS) {
                known.clear();
            }
            if (word.length() <= LONGEST_WORD && ids.length <= MAX_TOKENS) {
                known.put(word, ids);
            }
        }
        return ids;
    }
}
