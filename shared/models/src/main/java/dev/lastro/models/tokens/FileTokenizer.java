package dev.lastro.models.tokens;

import ai.djl.huggingface.tokenizers.jni.LibUtils;
import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.lastro.models.ModelException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Hugging Face {@code tokenizer.json}, run by DJL's native binding.
 *
 * <p>DJL's own wrapper is passed over: it reports usage to its makers, and copies every token's text and offsets out of
 * native memory where only the ids are needed.
 */
public final class FileTokenizer implements Tokenizer {
    private static final TokenizersLibrary NATIVE = TokenizersLibrary.LIB;

    static {
        // Unless it is offline, DJL downloads another build of its library on a machine that has a GPU.
        System.setProperty("ai.djl.offline", "true");
        System.setProperty("OPT_OUT_TRACKING", "true");
    }

    private final NativeLifetime lifetime;
    private final long handle;

    /** Null unless the tokenizer is BERT's, which treats each word by itself. */
    private final @Nullable KnownWords words;

    private final long[] specials;

    public FileTokenizer(String model, String tokenizerJson) {
        LibUtils.checkStatus();
        ObjectNode file = TokenizerFile.forPlainText(tokenizerJson);
        this.lifetime = new NativeLifetime(model);
        this.handle = NATIVE.createTokenizerFromString(file.toString());
        this.specials = ids("", /* withSpecialTokens= */ true);
        this.words = TokenizerFile.isBert(file) && hasOneSpecialTokenAtEachEnd()
                ? new KnownWords(word -> ids(word, /* withSpecialTokens= */ false))
                : null;
    }

    /** Reads the file that a remote model's {@code tokenizer} setting names. */
    public static FileTokenizer read(String model, Path file) {
        try {
            return new FileTokenizer(model, Files.readString(file));
        } catch (IOException | RuntimeException | LinkageError e) {
            throw ModelException.cannotLoad(model, "lastro.models." + model + ".tokenizer", e);
        }
    }

    /** The ids that the model takes, special tokens included. */
    public long[] encode(String text) {
        if (words == null) {
            return ids(text, /* withSpecialTokens= */ true);
        }
        LongStream.Builder ids = LongStream.builder().add(specials[0]);
        words.forEachToken(text, ids);
        return ids.add(specials[1]).build().toArray();
    }

    public Encoding encodePair(String first, String second) {
        return lifetime.use(() -> {
            long encoding = NATIVE.encodeDual(handle, first, second, /* addSpecialTokens= */ true);
            try {
                return new Encoding(NATIVE.getTokenIds(encoding), NATIVE.getTypeIds(encoding));
            } finally {
                NATIVE.deleteEncoding(encoding);
            }
        });
    }

    @Override
    public int count(String text) {
        return words == null ? ids(text, /* withSpecialTokens= */ false).length : words.count(text);
    }

    @Override
    public int specialTokens() {
        return specials.length;
    }

    @Override
    public void close() {
        lifetime.end(() -> NATIVE.deleteTokenizer(handle));
    }

    private boolean hasOneSpecialTokenAtEachEnd() {
        long[] around = ids("a", /* withSpecialTokens= */ true);
        return specials.length == 2 && around[0] == specials[0] && around[around.length - 1] == specials[1];
    }

    private long[] ids(String text, boolean withSpecialTokens) {
        return lifetime.use(() -> {
            long encoding = NATIVE.encode(handle, text, withSpecialTokens);
            try {
                return NATIVE.getTokenIds(encoding);
            } finally {
                NATIVE.deleteEncoding(encoding);
            }
        });
    }
}
