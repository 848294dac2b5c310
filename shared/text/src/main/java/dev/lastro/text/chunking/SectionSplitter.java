package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Turns one section into passages: weights choose the cuts, and one exact count confirms each passage. */
final class SectionSplitter {
    /** A section up to this length probably fits whole, so it is tried before any of its sentences is counted. */
    private static final int USUAL_CHARS_PER_TOKEN = 4;

    private static final int LONGEST_CAPTION = 200;

    private final String text;
    private final Section section;
    private final TokenCounter counter;
    private final String openingContext;
    private final String context;
    private final List<MeasuredSpan> passages = new ArrayList<>();

    /** The paragraphs since the last long table. */
    private final List<Span> prose = new ArrayList<>();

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
        for (Span paragraph : section.paragraphs()) {
            MarkdownTable.in(text, paragraph)
                    .ifPresentOrElse(table -> addTable(table, paragraph), () -> prose.add(paragraph));
        }
        splitProse();
        return passages;
    }

    /** A table that fits stays in one piece with its caption. */
    private void addTable(MarkdownTable table, Span paragraph) {
        if (!table.before().isEmpty()) {
            prose.add(table.before());
        }
        Span above = prose.isEmpty() ? null : prose.getLast();
        boolean isCaption = above != null && isCaption(above);
        Span opening = above != null && isCaption ? prose.removeLast().through(table.header()) : table.header();
        Span whole = opening.through(paragraph);
        String caption = above != null && isCaption
                ? MarkdownTable.lastLineOf(text, above).of(text)
                : "";
        TableSplitter splitter = new TableSplitter(text, table, caption, context, counter);
        List<MeasuredSpan> parts =
                measure(whole).isPresent() ? List.of() : splitter.passages().orElse(List.of());
        if (parts.isEmpty()) {
            prose.add(whole);
            return;
        }
        if (!splitter.embedsWholeHeader()) {
            prose.add(opening);
        }
        splitProse();
        passages.add(splitter.embedsWholeHeader() ? parts.getFirst().startingAt(opening) : parts.getFirst());
        passages.addAll(parts.subList(1, parts.size()));
    }

    /** One short line, with at most the section's own headings above it. */
    private boolean isCaption(Span above) {
        Span last = MarkdownTable.lastLineOf(text, above);
        List<String> before = text.substring(above.start(), last.start())
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        return last.length() <= LONGEST_CAPTION
                && before.size() <= section.headingsShown()
                && before.stream().allMatch(line -> line.startsWith("#"));
    }

    private void splitProse() {
        int capacity = Math.max(1, counter.maxTokens() - counter.count(context));
        if (!prose.isEmpty()) {
            for (List<Piece> group :
                    ContentCuts.group(text, pieces(capacity), (left, right) -> left + right <= capacity)) {
                confirm(Piece.joining(group).span());
            }
        }
        prose.clear();
    }

    /** Each paragraph that fits, and the parts of each that does not. */
    private List<Piece> pieces(int capacity) {
        Paragraphs paragraphs = new Paragraphs(text, counter, capacity);
        List<Piece> pieces = new ArrayList<>();
        for (Span paragraph : prose) {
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
    private void confirm(Span span) {
        Optional<MeasuredSpan> passage = measure(span);
        if (passage.isPresent()) {
            passages.add(passage.get());
            return;
        }
        for (Boundary boundary : Boundary.values()) {
            List<Span> parts = boundary.cut(text, span, 1);
            if (parts.size() > 1) {
                int middle = parts.size() / 2;
                confirm(parts.getFirst().through(parts.get(middle - 1)));
                confirm(parts.get(middle).through(parts.getLast()));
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
                ? Optional.of(new MeasuredSpan(span, "", embeddedText, tokens))
                : Optional.empty();
    }
}
