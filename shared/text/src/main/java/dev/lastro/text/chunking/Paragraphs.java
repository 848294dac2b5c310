package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;

/** Weighs the paragraphs of a text sentence by sentence, and divides those that outweigh a passage's capacity. */
final class Paragraphs {
    /** A piece has at least this many chars where it can, so that tiny sentences do not cost a count each. */
    private static final int PIECE_CHARS = 24;

    /** A part below a fifth of the capacity says too little to be found. */
    private static final int SMALLEST_PART = 5;

    /** Even cuts all move when text is added, so they are made within stretches of a few passages or more. */
    private static final int PASSAGES_PER_STRETCH = 2;

    /** Some tokenizers charge for the white space before a piece. */
    private static final int MAX_LEADING_BLANKS = 16;

    private final String text;
    private final TokenCounter counter;
    private final int capacity;

    Paragraphs(String text, TokenCounter counter, int capacity) {
        this.text = text;
        this.counter = counter;
        this.capacity = capacity;
    }

    /** The paragraph's sentences, with any that outweighs the capacity in smaller pieces. */
    List<Piece> sentences(Span paragraph) {
        return pieces(paragraph, Boundary.SENTENCE);
    }

    List<Piece> divide(List<Piece> sentences) {
        ContentCuts.Rule untilLongEnough = (left, right) -> Math.min(left, right) / PASSAGES_PER_STRETCH < capacity;
        return ContentCuts.group(text, sentences, untilLongEnough).stream()
                .flatMap(stretch -> divideEvenly(stretch).stream())
                .toList();
    }

    /** Cuts inside a sentence only if cuts between sentences would leave a scrap. */
    private List<Piece> divideEvenly(List<Piece> sentences) {
        Span stretch = Piece.joining(sentences).span();
        List<Piece> parts = EvenCuts.join(sentences, capacity);
        for (Boundary finer : List.of(Boundary.CLAUSE, Boundary.WORD, Boundary.GRAPHEME)) {
            if (parts.stream().anyMatch(part -> part.weight() < capacity / SMALLEST_PART)) {
                parts = EvenCuts.join(pieces(stretch, finer), capacity);
            }
        }
        return parts;
    }

    private List<Piece> pieces(Span span, Boundary boundary) {
        List<Piece> pieces = new ArrayList<>();
        for (Span part : boundary.cut(text, span, Math.min(PIECE_CHARS, capacity / SMALLEST_PART))) {
            int weight = weigh(part);
            if (weight <= capacity || boundary == Boundary.CODE_POINT) {
                pieces.add(new Piece(part, weight));
            } else {
                pieces.addAll(pieces(part, boundary.finer()));
            }
        }
        return pieces;
    }

    private int weigh(Span span) {
        int leastWeight = Math.max(1, TokenCounter.leastWeight(span.length()));
        if (leastWeight > capacity) {
            return leastWeight;
        }
        int earliest = Math.max(0, span.start() - MAX_LEADING_BLANKS);
        int start = span.start();
        while (start > earliest && Span.isBlank(text.charAt(start - 1))) {
            start--;
        }
        return Math.max(leastWeight, counter.count(text.substring(start, span.end())));
    }
}
