package dev.lastro.text.extraction.office;

import static java.util.Objects.requireNonNullElse;

import dev.lastro.text.extraction.document.Block;
import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.InlineText;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.TableGrid;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.document.WhiteText;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.poi.hslf.usermodel.HSLFTextShape;
import org.apache.poi.sl.usermodel.GraphicalFrame;
import org.apache.poi.sl.usermodel.GroupShape;
import org.apache.poi.sl.usermodel.PictureShape;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.sl.usermodel.Shape;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.SlideShowFactory;
import org.apache.poi.sl.usermodel.TableCell;
import org.apache.poi.sl.usermodel.TableShape;
import org.apache.poi.sl.usermodel.TextParagraph;
import org.apache.poi.sl.usermodel.TextRun;
import org.apache.poi.sl.usermodel.TextShape;
import org.apache.poi.xslf.usermodel.XSLFDiagram;
import org.apache.poi.xslf.usermodel.XSLFShape;
import org.apache.xmlbeans.SimpleValue;

/** Reads a PowerPoint file of any age: each slide as a page, under its title. */
public final class SlidesReader {

    private static final Set<Placeholder> TITLES = Set.of(Placeholder.TITLE, Placeholder.CENTERED_TITLE);
    private static final Set<Placeholder> MARGINS =
            Set.of(Placeholder.SLIDE_NUMBER, Placeholder.FOOTER, Placeholder.HEADER, Placeholder.DATETIME);
    private static final int LEVELS = 10;

    private final Slide<?, ?> slide;
    private final SlideBackdrops backdrops;
    private final ExtractedDocument document;

    private SlidesReader(Slide<?, ?> slide, ExtractedDocument document) {
        this.slide = slide;
        this.backdrops = new SlideBackdrops(slide);
        this.document = document;
    }

    public static void read(Path file, ExtractedDocument document) throws IOException {
        try (SlideShow<?, ?> show = SlideShowFactory.create(file.toFile(), null, true)) {
            document.title().ignoreHeadings();
            show.getSlides().forEach(slide -> new SlidesReader(slide, document).readSlide());
        }
    }

    static void skipHiddenSlide(ExtractedDocument document) {
        document.warn(Unread.Kind.HIDDEN_SKIPPED, "A hidden slide was left out");
    }

    static void skipWhatLiesBeside(ExtractedDocument document) {
        document.warn(Unread.Kind.HIDDEN_SKIPPED, "What lies beside a slide was left out");
    }

    /** A hidden slide keeps its page, so that pages are the numbers of the slides. */
    private void readSlide() {
        document.startPage();
        if (slide.isHidden()) {
            skipHiddenSlide(document);
            return;
        }
        String title = document.textOf(() -> slide.getShapes().stream()
                .filter(shape -> isAmong(TITLES, shape))
                .forEach(this::readShape));
        document.heading(1, title);
        if (slide.getSlideNumber() == 1) {
            document.title().shown(title);
        }
        Rectangle shown = new Rectangle(slide.getSlideShow().getPageSize());
        for (Shape<?, ?> shape : slide.getShapes()) {
            if (liesOutside(shown, shape)) {
                skipWhatLiesBeside(document);
            } else if (!isAmong(TITLES, shape)) {
                readShape(shape);
            }
        }
        if (slide.getNotes() != null) {
            document.note(document.textOf(() -> slide.getNotes().forEach(this::readShape)));
        }
        slide.getComments().forEach(comment -> document.note(requireNonNullElse(comment.getText(), "")));
    }

    private void readShape(Shape<?, ?> shape) {
        switch (shape) {
            case XSLFShape drawn when isHidden(drawn) -> {}
            case TableShape<?, ?> table -> readTable(table);
            case GroupShape<?, ?> group -> group.forEach(this::readShape);
            case TextShape<?, ?> text when !isAmong(MARGINS, text) -> readText(text);
            case XSLFDiagram diagram when diagram.getGroupShape() != null -> readShape(diagram.getGroupShape());
            case PictureShape<?, ?> picture
            when picture.getAnchor() != null ->
                Pictures.skip(
                        picture.getAnchor().getWidth(), picture.getAnchor().getHeight(), document);
            case GraphicalFrame<?, ?> chart -> EmbeddedObjects.warn(document);
            default -> {}
        }
    }

    private void readText(TextShape<?, ?> shape) {
        int[] counts = new int[LEVELS];
        for (TextParagraph<?, ?, ?> paragraph : shape.getTextParagraphs()) {
            InlineText line = new InlineText();
            for (TextRun run : paragraph) {
                String text = requireNonNullElse(run.getRawText(), "");
                line.append(
                        backdrops.isWhiteOnWhite(run, shape) ? WhiteText.gapFor(text, document) : text,
                        InlineText.Style.of(run.isSuperscript(), run.isSubscript(), run.isStrikethrough()));
            }
            String text = line.take();
            int level = Math.clamp(paragraph.getIndentLevel(), 0, LEVELS - 1);
            TextParagraph.BulletStyle bullet = text.isBlank() ? null : paragraph.getBulletStyle();
            if (bullet == null) {
                document.paragraph(text);
            } else if (bullet.getAutoNumberingScheme() == null) {
                document.listItem(level, Block.ListItem.BULLET, text);
            } else {
                Arrays.fill(counts, level + 1, LEVELS, 0);
                int number = requireNonNullElse(bullet.getAutoNumberingStartAt(), 1) + counts[level]++;
                document.listItem(level, bullet.getAutoNumberingScheme().format(number), text);
            }
        }
    }

    private void readTable(TableShape<?, ?> table) {
        TableGrid grid = document.newGrid();
        for (int row = 0; row < table.getNumberOfRows(); row++) {
            for (int column = 0; column < table.getNumberOfColumns(); column++) {
                TableCell<?, ?> cell = table.getCell(row, column);
                if (cell != null && grid.nextFree(row, column) == column) {
                    grid.put(
                            row,
                            column,
                            Math.max(1, cell.getRowSpan()),
                            Math.max(1, cell.getGridSpan()),
                            document.textOf(() -> readText(cell)));
                }
            }
        }
        document.table(grid.rows());
    }

    private static boolean liesOutside(Rectangle slide, Shape<?, ?> shape) {
        Rectangle2D place = shape instanceof TextShape<?, ?>
                        || shape instanceof TableShape<?, ?>
                        || shape instanceof GroupShape<?, ?>
                ? shape.getAnchor()
                : null;
        return place != null && !place.isEmpty() && !place.intersects(slide);
    }

    private static boolean isHidden(XSLFShape shape) {
        return Stream.of(shape.getXmlObject().selectPath("./*/*/@hidden"))
                .anyMatch(hidden -> ((SimpleValue) hidden).getBooleanValue());
    }

    private static boolean isAmong(Set<Placeholder> kinds, Shape<?, ?> shape) {
        if (shape instanceof HSLFTextShape old
                && old.getTextPlaceholder() != null
                && kinds.contains(Placeholder.TITLE)) {
            return TextShape.TextPlaceholder.isTitle(old.getRunType());
        }
        return shape instanceof TextShape<?, ?> text
                && text.getPlaceholder() != null
                && kinds.contains(text.getPlaceholder());
    }
}
