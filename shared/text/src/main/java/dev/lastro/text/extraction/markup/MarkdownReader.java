package dev.lastro.text.extraction.markup;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.TableGrid;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commonmark.ext.front.matter.YamlFrontMatterExtension;
import org.commonmark.ext.front.matter.YamlFrontMatterVisitor;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Reads Markdown. Prose, lists and code stay as they were written; front matter and what HTML hides are left out. */
public final class MarkdownReader {

    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private static final Parser WITH_FRONT_MATTER = Parser.builder()
            .extensions(List.of(YamlFrontMatterExtension.create()))
            .build();

    /** Settings between two lines of dashes, or Hugo's plus signs. A page that opens with a rule has prose after it. */
    private static final Pattern FRONT_MATTER = Pattern.compile(
            "(?s)\\s*+(?:---|\\+\\+\\+)[ \\t]*+\\n(?<fields>(?=(?:\\s*+#[^\\n]*+\\n)*+\\s*+[\\w\"'-]++ ?[:=]).*?\\n)(?:---|\\.\\.\\.|\\+\\+\\+)[ \\t]*+(?:\\n|\\z)");

    private static final Pattern SCRIPT = Pattern.compile("(?i)<(su[bp])>([^<>]{1,40})</\\1>");

    private final String source;
    private final ExtractedDocument document;

    private MarkdownReader(String source, ExtractedDocument document) {
        this.source = source;
        this.document = document;
    }

    public static void read(String markdown, ExtractedDocument document) {
        String body = markdown.replace("\r\n", "\n").replace('\r', '\n');
        Matcher frontMatter = FRONT_MATTER.matcher(body);
        if (frontMatter.lookingAt()) {
            YamlFrontMatterVisitor fields = new YamlFrontMatterVisitor();
            WITH_FRONT_MATTER
                    .parse("---\n" + frontMatter.group("fields").replaceAll("(?m)^(\\w+) ?=", "$1:") + "---\n")
                    .accept(fields);
            document.title().shown(String.join(" ", fields.getData().getOrDefault("title", List.of())));
            body = body.substring(frontMatter.end());
        }
        childrenOf(PARSER.parse(body)).forEach(new MarkdownReader(body, document)::read);
    }

    private void read(Node block) {
        switch (block) {
            case Heading heading -> document.heading(heading.getLevel(), wordsOf(heading));
            case TableBlock table -> readTable(table);
            case HtmlBlock html -> HtmlReader.readPart(html.getLiteral(), document);
            // Markdown has no comments, so people write them as links that lead nowhere.
            case LinkReferenceDefinition comment when Set.of("#", "").contains(comment.getDestination()) -> {}
            default -> document.verbatim(writtenFor(block));
        }
    }

    private void readTable(TableBlock table) {
        TableGrid grid = document.newGrid();
        List<Node> rows = childrenOf(table).flatMap(MarkdownReader::childrenOf).toList();
        for (int row = 0; row < rows.size(); row++) {
            // From the source, since the parser drops the cells that the header has no column for.
            String[] cells =
                    writtenFor(rows.get(row)).strip().replaceFirst("^\\|", "").split("(?<!\\\\)\\|", -1);
            for (int column = 0; column < cells.length; column++) {
                grid.put(row, column, cells[column].replace("\\|", "|").replaceAll("(?i)<br ?/?>", " "));
            }
        }
        document.table(grid.rows());
    }

    private String writtenFor(Node block) {
        if (block.getSourceSpans().isEmpty()) {
            return "";
        }
        StringBuilder written = new StringBuilder();
        int copied = source.lastIndexOf('\n', start(block) - 1) + 1;
        for (Node comment : commentsIn(block).toList()) {
            written.append(source, copied, start(comment));
            copied = end(comment);
        }
        String text = written.append(source, copied, end(block)).toString();
        return text.contains("`") || block instanceof IndentedCodeBlock
                ? text
                : SCRIPT.matcher(text)
                        .replaceAll(script -> Matcher.quoteReplacement(InlineText.of(
                                script.group(2),
                                script.group(1).equalsIgnoreCase("sup")
                                        ? InlineText.Style.SUPERSCRIPT
                                        : InlineText.Style.SUBSCRIPT)));
    }

    private static Stream<Node> commentsIn(Node node) {
        String html = switch (node) {
            case HtmlInline inline -> inline.getLiteral();
            case HtmlBlock block -> block.getLiteral().strip();
            default -> "";
        };
        return html.startsWith("<!--")
                        && html.endsWith("-->")
                        && !node.getSourceSpans().isEmpty()
                ? Stream.of(node)
                : childrenOf(node).flatMap(MarkdownReader::commentsIn);
    }

    private static String wordsOf(Node node) {
        return switch (node) {
            case Text text -> text.getLiteral();
            case Code code -> code.getLiteral();
            case HtmlInline html -> html.getLiteral().matches("(?s)<(?:!--|/?[a-z]).*") ? " " : html.getLiteral();
            case SoftLineBreak lineBreak -> " ";
            case Image image -> "";
            default -> childrenOf(node).map(MarkdownReader::wordsOf).collect(Collectors.joining());
        };
    }

    private static Stream<Node> childrenOf(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext);
    }

    private static int start(Node node) {
        return node.getSourceSpans().getFirst().getInputIndex();
    }

    private static int end(Node node) {
        return node.getSourceSpans().getLast().getInputIndex()
                + node.getSourceSpans().getLast().getLength();
    }
}
