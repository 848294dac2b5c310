package dev.lastro.server.api.generations;

import dev.lastro.index.collection.CollectionView;
import dev.lastro.index.collection.GenerationSpec;
import dev.lastro.index.collection.Generations;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * What a rebuild will take, judged from the active generation's passages. Another tokenizer counts a little differently.
 *
 * @param tokens those that have to be embedded: none if a generation with the same model and chunking has their vectors
 * @param cost at the model's configured price; null if it has none
 */
record Estimate(
        long documents,
        long passages,
        long tokens,
        @Nullable BigDecimal cost) {

    private static final int PRICE_DIGITS = 6;

    static Estimate of(
            CollectionView collection,
            boolean reusable,
            long documents,
            Generations.Size active,
            GenerationSpec recipe,
            @Nullable BigDecimal pricePerMillion) {

        long tokens = reusable ? 0 : active.tokens();
        double finer = Math.max(1, (double) collection.active().recipe().maxTokens() / recipe.maxTokens());
        BigDecimal cost = pricePerMillion == null
                ? null
                : pricePerMillion.multiply(BigDecimal.valueOf(tokens)).movePointLeft(PRICE_DIGITS);
        return new Estimate(documents, Math.round(active.passages() * finer), tokens, cost);
    }
}
