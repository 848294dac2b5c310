package dev.lastro.models.tokens;

import dev.lastro.models.ModelException;
import dev.lastro.models.ModelException.Kind;
import dev.lastro.models.ModelSpec;

/** What fits in one input of a model, beside its special tokens and prefixes. */
public final class InputWindow {
    /** A text's first word can take more tokens after a prefix than it does alone. */
    private static final int PREFIX_SEAM_TOKENS = 2;

    private final String model;
    private final Tokenizer tokenizer;
    private final String queryPrefix;
    private final int inputTokens;
    private final int passageTokens;

    /** The {@code length} is the model's own figure, which includes special tokens. */
    public InputWindow(String model, ModelSpec.Inputs inputs, Tokenizer tokenizer, int length) {
        this.model = model;
        this.tokenizer = tokenizer;
        this.queryPrefix = inputs.queryPrefix();
        this.inputTokens = length - tokenizer.specialTokens();
        this.passageTokens = inputTokens - cost(inputs.passagePrefix());
        if (passageTokens < 1 || inputTokens <= cost(queryPrefix)) {
            throw new ModelException(
                    model,
                    Kind.NOT_FOUND,
                    "lastro.models." + model + ".window leaves no room beside special tokens and prefixes");
        }
    }

    public int passageTokens() {
        return passageTokens;
    }

    /** Rejects an input of this many tokens, prefix included, if the model could not read all of it. */
    public void requireRoomFor(int tokens) {
        if (tokens > inputTokens) {
            throw new ModelException(
                    model, Kind.REJECTED, "an input has " + tokens + " tokens, and the window holds " + inputTokens);
        }
    }

    /** The query after its prefix, cut at the end if it does not fit. */
    public String query(String text) {
        return tokenizer.start(queryPrefix + text, inputTokens);
    }

    private int cost(String prefix) {
        return prefix.isEmpty() ? 0 : tokenizer.count(prefix) + PREFIX_SEAM_TOKENS;
    }
}
