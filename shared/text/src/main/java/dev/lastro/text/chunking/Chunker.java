package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Splits documents into passages that fit a model's window, and leaves out only white space, and passages that are nothing but images.
 *
 * <p>Headings and page breaks always end a passage. Between them, paragraphs are joined at breaks that their content
 * chooses, so that an edit changes only the passages near it. A chunker is as thread-safe as its token counter.
 */
public final class Chunker {
    private final TokenCounter counter;

    public Chunker(ToIntFunction<String> countTokens, int maxTokens) {
        if (maxTokens < 1) {
            throw new IllegalArgumentException("maxTokens must be positive, but is " + maxTokens);
        }
        this.counter = new TokenCounter(countTokens, maxTokens);
    }

    /** Returns the passages in order; none for a blank text. */
    public List<Chunk> split(@Nullable String title, String cleanedText) {
        Contexts contexts = new Contexts(counter, Objects.requireNonNullElse(title, ""));
        boolean paged = cleanedText.indexOf('\f') >= 0;
        List<Chunk> chunks = new ArrayList<>();
        int charsSeen = 0;
        int codePointsSeen = 0;
        for (Section section : Outline.of(cleanedText)) {
            String heading = section.headings().isEmpty() ? null : Contexts.path(section.headings());
            Integer page = paged ? section.page() : null;
            Images images = new Images(cleanedText, section.span());
            for (MeasuredSpan passage : new SectionSplitter(cleanedText, section, counter, contexts).passages()) {
                if (images.fill(passage.span())) {
                    continue;
                }
                String text = passage.span().of(cleanedText);
                int start = codePointsSeen
                        + cleanedText.codePointCount(charsSeen, passage.span().start());
                int end = start + text.codePointCount(0, text.length());
                chunks.add(new Chunk(
                        passage.tableHeader() + text,
                        passage.embeddedText(),
                        start,
                        end,
                        heading,
                        page,
                        passage.tokens()));
                charsSeen = passage.span().end();
                codePointsSeen = end;
            }
        }
        return chunks;
    }
}
