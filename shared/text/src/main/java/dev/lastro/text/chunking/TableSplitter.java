package dev.lastro.text.chunking;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts a long table between its rows, and puts its caption and header before each part. */
final class TableSplitter {

    /** The model reads so much of a caption and a header as fits in half of its window. */
    private static final int HEADER_SHARE = 2;

    private final String text;
    private final MarkdownTable table;
    private final TokenCounter counter;
    private final String shownHeader;
    private final String embeddedHeader;
    private final boolean embedsWholeHeader;
    private final int capacity;
    private final List<MeasuredSpan> passages = new ArrayList<>();

    /** The caption may be empty, and the context is what goes before any passage of the section. */
    TableSplitter(String text, MarkdownTable table, String caption, String context, TokenCounter counter) {
        this.text = text;
        this.table = table;
        this.counter = counter;
        this.shownHeader =
                (caption.isEmpty() ? "" : caption + "\n\n") + table.header().of(text) + "\n";
        // A heading is in the context already.
        String labels = (caption.isEmpty() || caption.startsWith("#") ? "" : caption + "\n") + table.labels(text);
        String shortened = counter.shorten(labels, (counter.maxTokens() - counter.count(context)) / HEADER_SHARE);
        this.embeddedHeader = context + shortened + "\n";
        this.embedsWholeHeader = shortened.equals(labels);
        this.capacity = counter.maxTokens() - counter.count(embeddedHeader);
    }

    /** If not, the caption and the header need a passage of their own, to be found by all their words. */
    boolean embedsWholeHeader() {
        return embedsWholeHeader;
    }

    /** Empty if the window leaves no room for the rows. */
    Optional<List<MeasuredSpan>> passages() {
        List<Piece> rows =
                table.rows().stream().map(row -> new Piece(row, weigh(row))).toList();
        boolean fits = capacity > 0
                && ContentCuts.group(text, rows, (left, right) -> left + right <= capacity).stream()
                        .allMatch(this::add);
        return fits ? Optional.of(passages) : Optional.empty();
    }

    private boolean add(List<Piece> rows) {
        Span span = Piece.joining(rows).span();
        if (add(span, "")) {
            return true;
        }
        if (rows.size() > 1) {
            return add(rows.subList(0, rows.size() / 2)) && add(rows.subList(rows.size() / 2, rows.size()));
        }
        // A row that is too long by itself is cut like prose, with each part under its own column.
        Paragraphs parts = new Paragraphs(text, counter, Math.max(1, capacity * 3 / 4));
        return parts.divide(parts.sentences(span)).stream()
                .allMatch(part -> add(part.span(), MarkdownTable.cellsBefore(text, span, part.span())));
    }

    private boolean add(Span span, String cellsBefore) {
        if (TokenCounter.leastWeight(span.length()) > capacity) {
            return false;
        }
        String embeddedText = embeddedHeader + span.of(text);
        int tokens = counter.count(embeddedText);
        return tokens <= counter.maxTokens()
                && passages.add(new MeasuredSpan(span, shownHeader + cellsBefore, embeddedText, tokens));
    }

    private int weigh(Span row) {
        int least = TokenCounter.leastWeight(row.length());
        return least > capacity ? least : Math.max(least, counter.count(row.of(text)));
    }
}
