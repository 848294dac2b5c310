package dev.lastro.text.extraction.document;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses a file's title: the one that it shows as such, its top heading, the one in its properties, or its name. */
public final class DocumentTitle {

    /** Anything longer is a paragraph that happens to look like a heading. */
    private static final int MAX_LENGTH = 300;

    /** What programs and templates leave in a file's properties. */
    private static final Pattern DEFAULT = Pattern.compile(
            "(?iU)(?:untitled.*|\\(?anonymous|unknown|none|title|sem título|título|doc|documento?|slide|presentation|apresentação|book(?=\\d)|pasta(?=\\d)|layout|normal)\\W*\\d*"
                    + "|microsoft .*|.*powerpoint.*|word document|.*\\.\\p{Alpha}{2,4}|\\P{L}*");

    private static final Pattern FOLDERS_AND_EXTENSION =
            Pattern.compile("(?s)^.*[/\\\\]|(?<=[^/\\\\])\\.\\p{Alnum}{1,8}$");

    private static final Pattern NUMBERED = Pattern.compile("\\d\\d?\\.? ");

    private @Nullable String shown;
    private @Nullable String property;
    private boolean headingsCanName = true;

    /** A page's title, a mail's subject, or a paragraph in the style of a title. The first one stands. */
    public void shown(@Nullable String title) {
        shown = shown != null ? shown : usable(title).orElse(null);
    }

    public void fromProperties(@Nullable String title) {
        property = usable(title).filter(DEFAULT.asMatchPredicate().negate()).orElse(null);
    }

    /** For a file whose headings are the names of its sheets, chapters or messages. */
    public void ignoreHeadings() {
        headingsCanName = false;
    }

    public Optional<String> choose(List<Block> blocks, String fileName) {
        return Optional.ofNullable(shown)
                .or(() -> topHeading(blocks))
                .or(() -> Optional.ofNullable(property))
                .or(() -> usable(
                        FOLDERS_AND_EXTENSION.matcher(fileName).replaceAll("").replace('_', ' ')));
    }

    /** The first heading, if it is on the first page and stands above all the others. */
    private Optional<String> topHeading(List<Block> blocks) {
        return blocks.stream()
                .takeWhile(block -> headingsCanName && !(block instanceof Block.PageBreak))
                .filter(Block.Heading.class::isInstance)
                .findFirst()
                .filter(first -> !NUMBERED.matcher(first.text()).lookingAt())
                .filter(first -> isTopLevel(first)
                        && blocks.stream().filter(DocumentTitle::isTopLevel).count() == 1)
                .flatMap(first -> usable(first.text()));
    }

    private static boolean isTopLevel(Block block) {
        return block instanceof Block.Heading heading && heading.level() == 1;
    }

    private static Optional<String> usable(@Nullable String candidate) {
        return Optional.ofNullable(candidate)
                .map(ExtractedDocument::oneLine)
                .filter(title -> !title.isEmpty() && title.length() <= MAX_LENGTH);
    }
}
