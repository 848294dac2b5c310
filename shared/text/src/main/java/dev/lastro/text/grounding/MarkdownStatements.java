package dev.lastro.text.grounding;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.grounding.Statement.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commonmark.ext.gfm.strikethrough.Strikethrough;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TableRow;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.Code;
import org.commonmark.node.Emphasis;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SourceSpan;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** Splits Markdown into statements, so that every word which a reader could see is in one. */
final class MarkdownStatements {

    /** HTML is read as prose, like any other text. */
    private static final Parser BLOCKS = Parser.builder()
            .enabledBlockTypes(Set.of(
                    Heading.class, ListBlock.class, BlockQuote.class, FencedCodeBlock.class, ThematicBreak.class))
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    private static final Parser INLINES = Parser.builder()
            .enabledBlockTypes(Set.of())
            .extensions(List.of(
                    StrikethroughExtension.builder().requireTwoTildes(true).build()))
            .build();

    private static final Pattern CELL_BORDER = Pattern.compile("(?<!\\\\)\\|");
    private static final Pattern ALL_BOLD = Pattern.compile("\\*\\*[^*.!?]+\\*\\*:?\\s*");
    private static final Pattern LABEL = Pattern.compile("(?U)[*\\w-]+(?: [*\\w-]+){0,2}[*:\\s]*");
    private static final Pattern FENCE =
            Pattern.compile("\\A(?:`{3,}|~{3,}) ?[\\w+#-]{0,12}(?=\\n|\\z)|(?:`{3,}|~{3,})\\s*\\z");
    private static final Pattern MARKS = Pattern.compile("(?<!\\s)\\s*+\\x01++");
    private static final Pattern SPACES = Pattern.compile("\\s+");

    private final String markdown;

    /** The same length, with blanks for whatever is not in a block of text, and with the citation marks masked. */
    private final StringBuilder masked;

    private final List<Node> blocks = new ArrayList<>();
    private final List<Node> links = new ArrayList<>();
    private final List<CitationMark> marks;

    private MarkdownStatements(String markdown) {
        this.markdown = markdown;
        this.masked = new StringBuilder(markdown.length());
        markdown.chars().forEach(character -> masked.append(character == '\n' ? '\n' : ' '));
        BitSet code = new BitSet();
        for (Node node : descendants(BLOCKS.parse(markdown))) {
            if (node instanceof Link || node instanceof Image) {
                links.add(node);
            } else if (node instanceof Code || node instanceof FencedCodeBlock) {
                code.set(start(node), end(node));
            }
            if (isBlockOfText(node)) {
                blocks.add(node);
                node.getSourceSpans().forEach(this::reveal);
            }
        }
        this.marks = CitationMark.in(masked).stream()
                .filter(mark -> !code.get(mark.start()))
                .toList();
        marks.forEach(
                mark -> IntStream.range(mark.start(), mark.end()).forEach(at -> masked.setCharAt(at, Sentences.MARK)));
    }

    static List<Statement> in(String markdown) {
        MarkdownStatements parsed = new MarkdownStatements(markdown);
        return parsed.blocks.stream()
                .flatMap(parsed::statements)
                .sorted(Comparator.comparingInt(Statement::start))
                .toList();
    }

    private Stream<Statement> statements(Node block) {
        int start = start(block);
        int end = end(block);
        String source = masked.substring(start, end);
        return switch (block) {
            case FencedCodeBlock code ->
                Stream.of(statement(
                        Kind.CODE,
                        start,
                        end,
                        FENCE.matcher(source.strip()).replaceAll("").strip()));
            case TableRow row
            when row.getParent() instanceof TableHead ->
                Stream.of(statement(Kind.HEADING, start, end, String.join(", ", cells(row))));
            case TableRow row -> Stream.of(statement(Kind.ROW, start, end, withHeader(row)));
            case Heading heading ->
                Stream.of(statement(Kind.HEADING, start, end, plain(source.replaceAll("^#+ |\\n *[=-]+ *$", ""))));
            default ->
                Sentences.in(masked, start, end).stream()
                        .map(sentence -> statement(
                                kindOf(sentence, block), sentence.start(), sentence.end(), plain(sentence.group())));
        };
    }

    private static Kind kindOf(MatchResult sentence, Node paragraph) {
        if (paragraph.getParent() instanceof ListItem && sentence.start() == start(paragraph)) {
            boolean labelsAList = paragraph.getNext() instanceof ListBlock
                    && LABEL.matcher(sentence.group()).matches();
            return labelsAList ? Kind.HEADING : Kind.ITEM;
        }
        return ALL_BOLD.matcher(sentence.group()).matches() ? Kind.HEADING : Kind.SENTENCE;
    }

    private Statement statement(Kind kind, int start, int end, String text) {
        return new Statement(
                kind,
                start,
                end,
                text,
                marks.stream()
                        .filter(mark -> mark.start() >= start && mark.start() < end)
                        .flatMap(mark -> mark.numbers().stream())
                        .distinct()
                        .sorted()
                        .toList(),
                links.stream()
                        .filter(link -> start(link) >= start && start(link) < end)
                        .map(link ->
                                link instanceof Image image ? image.getDestination() : ((Link) link).getDestination())
                        .toList());
    }

    /** "Plan: Pro; Price: $49". */
    private String withHeader(TableRow row) {
        List<String> header = cells(row.getParent().getParent().getFirstChild().getFirstChild());
        List<String> cells = cells(row);
        return IntStream.range(0, cells.size())
                .filter(i -> !cells.get(i).isEmpty())
                .mapToObj(
                        i -> (i < header.size() && !header.get(i).isEmpty() ? header.get(i) + ": " : "") + cells.get(i))
                .collect(Collectors.joining("; "));
    }

    /** From the source, since the parser drops the cells that the header has no column for. */
    private List<String> cells(Node row) {
        return CELL_BORDER
                .splitAsStream(masked.substring(start(row), end(row)).strip().replaceFirst("^\\|", ""))
                .map(MarkdownStatements::plain)
                .toList();
    }

    private static String plain(String inlineMarkdown) {
        StringBuilder text = new StringBuilder();
        for (Node node : descendants(INLINES.parse(MARKS.matcher(inlineMarkdown).replaceAll("")))) {
            text.append(
                    switch (node) {
                        case Text struck when isStruck(struck) -> "";
                        // A run of emphasis that spans two sentences leaves half of its stars in each.
                        case Text words -> words.getLiteral().replace("**", "");
                        case Code code -> code.getLiteral();
                        case HtmlInline html -> html.getLiteral();
                        case Link link -> link.getTitle() == null ? "" : link.getTitle() + " ";
                        case Image image -> image.getTitle() == null ? "" : image.getTitle() + " ";
                        case LinkReferenceDefinition link ->
                            link.getLabel() + " " + link.getDestination() + " "
                                    + requireNonNullElse(link.getTitle(), "");
                        case Emphasis emphasis -> "";
                        case StrongEmphasis emphasis -> "";
                        default -> " ";
                    });
        }
        return SPACES.matcher(text).replaceAll(" ").strip();
    }

    /** A reader takes struck words for withdrawn, so they assert nothing and back nothing. */
    private static boolean isStruck(Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent).anyMatch(Strikethrough.class::isInstance);
    }

    private void reveal(SourceSpan span) {
        int end = span.getInputIndex() + span.getLength();
        masked.replace(span.getInputIndex(), end, markdown.substring(span.getInputIndex(), end));
    }

    private static boolean isBlockOfText(Node node) {
        return switch (node) {
            case Paragraph paragraph -> !node.getSourceSpans().isEmpty();
            default ->
                node instanceof Heading
                        || node instanceof TableRow
                        || node instanceof FencedCodeBlock
                        || node instanceof LinkReferenceDefinition;
        };
    }

    /** In the order of the text. Not by recursion, as a text can nest without bound. */
    private static List<Node> descendants(Node root) {
        List<Node> nodes = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            nodes.add(pending.pop());
            for (Node child = nodes.getLast().getLastChild(); child != null; child = child.getPrevious()) {
                pending.push(child);
            }
        }
        return nodes;
    }

    private static int start(Node node) {
        return node.getSourceSpans().getFirst().getInputIndex();
    }

    private static int end(Node node) {
        SourceSpan last = node.getSourceSpans().getLast();
        return last.getInputIndex() + last.getLength();
    }
}
