package dev.lastro.text.extraction.document;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collects what a reader finds in a file. It throws {@link TextLimitException} as soon as that is too much. */
public final class ExtractedDocument {

    private static final int DEEPEST_HEADING = 6;
    private static final int MAX_WARNINGS = 20;
    private static final Pattern SPACES = Pattern.compile("[\\s\\h\\v]+");
    private static final Pattern BLANKS = Pattern.compile("[\\h\\f\\r]+");
    private static final Pattern LINE_ENDS = Pattern.compile(" ?\\v[\\v ]*");

    private final List<Block> blocks = new ArrayList<>();
    private final Set<Unread> warnings = new LinkedHashSet<>();
    private final DocumentTitle title = new DocumentTitle();
    private final boolean withNotes;
    private long room;
    private boolean hasPages;

    /** Speaker notes and review comments are kept only {@code withNotes}. */
    public ExtractedDocument(long maxCharacters, boolean withNotes) {
        this.room = maxCharacters;
        this.withNotes = withNotes;
    }

    public void heading(int level, String text) {
        add(new Block.Heading(Math.clamp(level, 1, DEEPEST_HEADING), oneLine(text)));
    }

    public void paragraph(String text) {
        add(new Block.Paragraph(tidy(text)));
    }

    public void listItem(int depth, String marker, String text) {
        if (!text.isBlank()) {
            add(new Block.ListItem(depth, oneLine(marker), tidy(text)));
        }
    }

    public void code(String text) {
        add(new Block.Code(text.replace('\f', '\n').replaceFirst("\\A\\n+", "").stripTrailing()));
    }

    public void verbatim(String text) {
        add(new Block.Verbatim(text));
    }

    /** A speaker's note or a reviewer's comment. */
    public void note(String text) {
        if (withNotes && !text.isBlank()) {
            paragraph("Note: " + text);
        }
    }

    public TableGrid newGrid() {
        return new TableGrid(room);
    }

    /** Rows that only name the table become its caption, and a single column is no table. */
    public void table(List<List<String>> rows) {
        int header = 0;
        while (header < rows.size() && TableGrid.isCaption(rows.get(header))) {
            header++;
        }
        IntStream.range(0, header)
                .filter(row -> row == 0
                        || rows.getFirst().size() == 1
                        || !rows.get(row).equals(rows.get(row - 1)))
                .forEach(row -> paragraph(rows.get(row).getFirst()));
        add(new Block.Table(rows.subList(header, rows.size()).stream()
                .map(row -> row.stream().map(ExtractedDocument::oneLine).toList())
                .toList()));
    }

    /** An empty page counts too, so that the ones after it keep their numbers. */
    public void startPage() {
        if (hasPages) {
            spend(1);
            blocks.add(new Block.PageBreak());
        }
        hasPages = true;
    }

    /** Gives as text what the reading would have added, as for a table's cell. */
    public String textOf(Runnable reading) {
        int start = blocks.size();
        long roomBefore = room;
        reading.run();
        List<Block> added = blocks.subList(start, blocks.size());
        boolean isAList = added.stream()
                .allMatch(block ->
                        block instanceof Block.ListItem item && item.marker().equals(Block.ListItem.BULLET));
        String text = isAList
                ? added.stream().map(item -> ((Block.ListItem) item).body()).collect(Collectors.joining("; "))
                : added.stream().map(Block::text).collect(Collectors.joining("\n"));
        added.clear();
        room = roomBefore;
        return text;
    }

    /** A document for an attachment or a chapter, which can fail alone. */
    public ExtractedDocument newPart() {
        return new ExtractedDocument(room, withNotes);
    }

    /** A part's headings go so many levels down, and its pages are not this document's. */
    public void addPart(ExtractedDocument part, int levelsDown) {
        for (Block block : part.blocks) {
            if (block instanceof Block.Heading(int level, String text)) {
                heading(level + levelsDown, text);
            } else {
                add(block);
            }
        }
    }

    public void warn(Unread.Kind kind, String message) {
        // The last place is kept for a warning that has the file read again.
        if (warnings.size() < (kind.mayPass() ? MAX_WARNINGS : MAX_WARNINGS - 1)) {
            warnings.add(new Unread(kind, message));
        }
    }

    public DocumentTitle title() {
        return title;
    }

    public List<Block> blocks() {
        return Collections.unmodifiableList(blocks);
    }

    public List<Unread> warnings() {
        return List.copyOf(warnings);
    }

    public boolean isBlank() {
        return blocks.stream().allMatch(Block.PageBreak.class::isInstance);
    }

    static String oneLine(String text) {
        return SPACES.matcher(text).replaceAll(" ").strip();
    }

    private static String tidy(String text) {
        return LINE_ENDS
                .matcher(BLANKS.matcher(text).replaceAll(" "))
                .replaceAll("\n")
                .strip();
    }

    private void add(Block block) {
        String text = block.text();
        if (!text.isBlank()) {
            spend(text.length());
            blocks.add(block);
        }
    }

    private void spend(int characters) {
        room -= characters;
        if (room < 0) {
            throw new TextLimitException();
        }
    }
}
