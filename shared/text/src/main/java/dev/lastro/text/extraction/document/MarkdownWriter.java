package dev.lastro.text.extraction.document;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes the text that is stored for a file: Markdown, with a form feed between pages. */
public final class MarkdownWriter {

    /** A line that only happens to look like a heading, its underline or a code fence. */
    private static final Pattern LOOKS_LIKE_MARKUP = Pattern.compile("(?m)^(?=#{1,6} |```|~~~|={3,}+$|-{3,}+$)");

    private static final int DEEPEST_ITEM = 8;

    private MarkdownWriter() {}

    public static String write(List<Block> blocks) {
        StringBuilder text = new StringBuilder();
        Block previous = new Block.PageBreak();
        for (Block block : blocks) {
            if (!(previous instanceof Block.PageBreak || block instanceof Block.PageBreak)) {
                text.append(previous instanceof Block.ListItem && block instanceof Block.ListItem ? "\n" : "\n\n");
            }
            text.append(markdownOf(block));
            previous = block;
        }
        return text.toString();
    }

    private static String markdownOf(Block block) {
        return switch (block) {
            case Block.Heading(int level, String text) -> "#".repeat(level) + " " + text;
            case Block.Paragraph(String text) -> escaped(text);
            case Block.ListItem item -> "  ".repeat(Math.clamp(item.depth(), 0, DEEPEST_ITEM)) + escaped(item.text());
            case Block.Code(String text) -> fenced(text);
            case Block.Table(List<List<String>> rows) -> table(rows);
            case Block.Verbatim(String text) -> text;
            case Block.PageBreak pageBreak -> "\f";
        };
    }

    private static String escaped(String text) {
        return LOOKS_LIKE_MARKUP.matcher(text).replaceAll("\\\\");
    }

    private static String fenced(String code) {
        String fence = code.contains("```") ? "~~~~" : "```";
        return fence + "\n" + code + "\n" + fence;
    }

    private static String table(List<List<String>> rows) {
        List<String> lines = rows.stream().map(MarkdownWriter::row).collect(Collectors.toCollection(ArrayList::new));
        lines.add(1, row(Collections.nCopies(rows.getFirst().size(), "---")));
        return String.join("\n", lines);
    }

    private static String row(List<String> cells) {
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |"));
    }
}
