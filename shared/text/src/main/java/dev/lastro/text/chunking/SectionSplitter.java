package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns one section into passages: weights choose the cuts, and one exact count confirms each passage. */
final class SectionSplitter {
    /** A section up to this length probably fits whole, so it is tried before any of its sentences is counted. */
    private static final int USUAL_CHARS_PER_TOKEN = 4;

    private final String text;
    private final Section section;
    private final TokenCounter counter;
    private final String openingContext;
    private final String context;

    SectionSplitter(String text, Section section, TokenCounter counter, Contexts contexts) {
        this.text = text;
        this.section = section;
        this.counter = counter;
        this.openingContext = contexts.opening(section);
        this.context = contexts.continuing(section);
    }

    List<MeasuredSpan> passages() {
        boolean probablyFits = section.span().length() / USUAL_CHARS_PER_TOKEN <= counter.maxTokens();
        Optional<MeasuredSpan> whole = probablyFits ? measure(section.span()) : Optional.empty();
        return whole.map(List::of).orElseGet(this::split);
    }

    private List<MeasuredSpan> split() {
        int capacity = Math.max(1, counter.maxTokens() - counter.count(context));
        List<MeasuredSpan> passages = new ArrayList<>();
        for (List<Piece> group : ContentCuts.group(text, pieces(capacity), (left, right) -> left + right <= capacity)) {
            confirm(Piece.joining(group).span(), passages);
        }
        return passages;
    }

    /** Each paragraph that fits, and the parts of each that does not. */
    private List<Piece> pieces(int capacity) {
        Paragraphs paragraphs = new Paragraphs(text, counter, capacity);
        List<Piece> pieces = new ArrayList<>();
        for (Span paragraph : section.paragraphs()) {
            List<Piece> sentences = paragraphs.sentences(paragraph);
            Piece whole = Piece.joining(sentences);
            // A weight can be too high by a token a sentence, and by a heading that is in both text and context.
            boolean nearMiss = whole.weight() - sentences.size() <= counter.maxTokens();
            if (whole.weight() <= capacity || (nearMiss && measure(paragraph).isPresent())) {
                pieces.add(whole);
            } else {
                pieces.addAll(paragraphs.divide(sentences));
            }
        }
        return pieces;
    }

    /** Adds the span as a passage, or in halves if it has more tokens than its pieces had apart. */
    private void confirm(Span span, List<MeasuredSpan> passages) {
        Optional<MeasuredSpan> passage = measure(span);
        if (passage.isPresent()) {
            passages.add(passage.get());
            return;
        }
        for (Boundary boundary : Boundary.values()) {
            List<Span> parts = boundary.cut(text, span, 1);
            if (parts.size() > 1) {
                int middle = parts.size() / 2;
                confirm(parts.getFirst().through(parts.get(middle - 1)), passages);
                confirm(parts.get(middle).through(parts.getLast()), passages);
                return;
            }
        }
        passages.add(measure(span, "")
                .orElseThrow(() -> new IllegalArgumentException(
                        "A window of " + counter.maxTokens() + " tokens is too small for one character of this text")));
    }

    private Optional<MeasuredSpan> measure(Span span) {
        return measure(span, span.start() == section.span().start() ? openingContext : context);
    }

    private Optional<MeasuredSpan> measure(Span span, String linesBefore) {
        if (TokenCounter.leastWeight(span.length()) > counter.maxTokens()) {
            return Optional.empty();
        }
        String embeddedText = linesBefore + span.of(text);
        int tokens = counter.count(embeddedText);
        return tokens <= counter.maxTokens()
                ? Optional.of(new MeasuredSpan(span, embeddedText, tokens))
                : Optional.empty();
    }

    /** A span that was counted together with its context, and fits. */
    record MeasuredSpan(Span span, String embeddedText, int tokens) {}
}
