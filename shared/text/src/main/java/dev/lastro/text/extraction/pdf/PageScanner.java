package dev.lastro.text.extraction.pdf;

import dev.lastro.text.extraction.layout.Box;
import dev.lastro.text.extraction.layout.PlacedWord;
import dev.lastro.text.extraction.layout.PrintedPage;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.blend.BlendMode;
import org.apache.pdfbox.pdmodel.graphics.state.PDTextState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.text.PDFTextStripper;
import org.apache.pdfbox.text.TextPosition;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** Runs a page's content once, for its visible glyphs and its drawing. PDFBox merges accents. */
final class PageScanner extends PDFTextStripper {

    /** A picture that covers this share of a page may be a scan of it. */
    private static final double SCAN_SHARE = 0.3;

    /** A scan may have a stamp in real text: a word or two, or some lines in a margin. */
    private static final int MAX_LETTERS_ON_A_SCAN = 30;

    private static final double TICK_SIZE = 10;

    private static final int FEWEST_CURVES_OF_OUTLINED_TEXT = 200;

    /**
     * A page's content.
     *
     * @param needsOcr whether it shows something and has no usable text layer
     */
    record Scanned(PrintedPage page, boolean needsOcr, boolean hasUnreadFigure) {}

    private final IdentityHashMap<TextPosition, Double> letterSpacings = new IdentityHashMap<>();
    private final Set<TextPosition> invisible = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Boolean> outerFills = new ArrayDeque<>();
    private final Map<Integer, Scanned> results = new HashMap<>();
    private PageDrawing drawing = new PageDrawing(PDRectangle.A4);
    private VisibleGlyphs visible = new VisibleGlyphs();
    private boolean fillsWhite;
    private int unmapped;

    private PageScanner() {
        setShouldSeparateByBeads(false);
        setSuppressDuplicateOverlappingText(false);
    }

    /** By the index of each page that has content. */
    static Map<Integer, Scanned> scan(PDDocument pdf) throws IOException {
        PageScanner scanner = new PageScanner();
        scanner.writeText(pdf, Writer.nullWriter());
        return scanner.results;
    }

    @Override
    protected void startPage(PDPage page) {
        drawing = new PageDrawing(page.getCropBox());
        visible = new VisibleGlyphs();
        letterSpacings.clear();
        invisible.clear();
        fillsWhite = false;
        unmapped = 0;
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
        Matrix space = getGraphicsState().getCurrentTransformationMatrix();
        switch (operator.getName()) {
            case "q" -> outerFills.push(fillsWhite);
            case "Q" -> fillsWhite = Boolean.TRUE.equals(outerFills.poll());
            case "g", "rg" -> fillsWhite = areAll(operands, 1);
            case "k" -> fillsWhite = areAll(operands, 0);
            case "sc", "scn", "cs" -> fillsWhite = operands.size() == 3 && areAll(operands, 1);
            case "f", "f*", "B", "B*" -> {
                drawing.rectangle().filter(box -> isOpaque()).ifPresent(visible::paintedOver);
                drawing.follow(operator.getName(), operands, space, fillsWhite);
            }
            case "BI" -> drawing.addPicture(space);
            case "Do" -> {
                if (!operands.isEmpty()
                        && operands.getFirst() instanceof COSName name
                        && getResources().isImageXObject(name)) {
                    drawing.addPicture(space);
                }
            }
            default -> drawing.follow(operator.getName(), operands, space, fillsWhite);
        }
        super.processOperator(operator, operands);
        if (operator.getName().equals("Tf")) {
            StandardWidths.addTo(getGraphicsState().getTextState().getFont());
        }
    }

    @Override
    protected void showGlyph(Matrix matrix, PDFont font, int code, Vector displacement) throws IOException {
        unmapped += font.toUnicode(code) == null ? 1 : 0;
        super.showGlyph(matrix, font, code, displacement);
    }

    @Override
    protected void processTextPosition(TextPosition glyph) {
        PDTextState state = getGraphicsState().getTextState();
        Matrix matrix = glyph.getTextMatrix();
        double x = VisibleGlyphs.middleX(glyph);
        double y = VisibleGlyphs.middleY(glyph);
        boolean isWhiteOnWhite =
                fillsWhite && state.getRenderingMode() == RenderingMode.FILL && !drawing.isPaintedAt(x, y);
        if (isWhiteOnWhite || !drawing.page().contains(x, y)) {
            return;
        }
        if (state.getRenderingMode() == RenderingMode.NEITHER) {
            invisible.add(glyph);
        }
        if (state.getCharacterSpacing() > 0) {
            letterSpacings.put(
                    glyph,
                    (double) state.getCharacterSpacing()
                            / state.getFontSize()
                            * Math.hypot(matrix.getScaleX(), matrix.getShearY()));
        }
        visible.drawn(glyph);
        super.processTextPosition(glyph);
    }

    @Override
    protected void writePage() throws IOException {
        List<PlacedWord> ticks = new ArrayList<>();
        for (PDAnnotation annotation : getCurrentPage().getAnnotations()) {
            boolean isOnThePage =
                    annotation instanceof PDAnnotationWidget || annotation instanceof PDAnnotationFreeText;
            if (!isOnThePage || annotation.isHidden() || annotation.isNoView()) {
                continue;
            }
            if (annotation.getAppearanceState() != null && annotation.getRectangle() != null) {
                ticks.add(tickOf(annotation));
            } else {
                showAnnotation(annotation);
            }
        }
        // Invisible text over a scan is what an earlier OCR made of it.
        boolean isScan = drawing.pictureShare() > SCAN_SHARE;
        Map<Direction, WordAssembler> byDirection = new EnumMap<>(Direction.class);
        getCharactersByArticle().stream()
                .flatMap(List::stream)
                .filter(glyph -> (isScan || !invisible.contains(glyph)) && !Direction.isDiagonal(glyph.getTextMatrix()))
                .filter(visible::shows)
                .forEach(glyph -> byDirection
                        .computeIfAbsent(
                                Direction.of(glyph.getTextMatrix()),
                                direction -> new WordAssembler(direction, drawing.page()))
                        .add(glyph, letterSpacings.getOrDefault(glyph, 0.0)));
        int glyphs =
                byDirection.values().stream().mapToInt(WordAssembler::glyphs).sum();
        PrintedPage page = upright(byDirection, ticks);
        boolean showsText = glyphs == 0
                ? drawing.pictureShare() > 0 || drawing.curves() > FEWEST_CURVES_OF_OUTLINED_TEXT
                : drawing.pictureShare() > 2 * SCAN_SHARE
                        && invisible.isEmpty()
                        && page.lettersInBody() < MAX_LETTERS_ON_A_SCAN;
        boolean needsOcr = showsText || 2 * unmapped > Math.max(glyphs, 1);
        results.put(
                getCurrentPageNo() - 1,
                new Scanned(page, needsOcr, !needsOcr && invisible.isEmpty() && drawing.hasFigure()));
    }

    /** A checkbox is drawn with lines as often as with a glyph. */
    private PlacedWord tickOf(PDAnnotation box) {
        double left = box.getRectangle().getLowerLeftX()
                - getCurrentPage().getCropBox().getLowerLeftX();
        double baseline = getCurrentPage().getCropBox().getUpperRightY()
                - box.getRectangle().getLowerLeftY()
                - 2;
        return new PlacedWord(
                COSName.Off.equals(box.getAppearanceState()) ? "☐" : "☒",
                left,
                left + box.getRectangle().getWidth(),
                baseline,
                TICK_SIZE,
                false,
                true);
    }

    private boolean isOpaque() {
        return getGraphicsState().getNonStrokeAlphaConstant() == 1
                && BlendMode.NORMAL.equals(getGraphicsState().getBlendMode())
                && getGraphicsState().getSoftMask() == null;
    }

    private PrintedPage upright(Map<Direction, WordAssembler> byDirection, List<PlacedWord> ticks) {
        Direction main = byDirection.entrySet().stream()
                .max(Comparator.comparingInt(entry -> entry.getValue().glyphs()))
                .map(Map.Entry::getKey)
                .orElse(Direction.EAST);
        UnaryOperator<Box> turn = box -> main.upright(box, drawing.page());
        WordAssembler body = byDirection.remove(main);
        List<Box> rules = drawing.rules().stream().map(turn).toList();
        return new PrintedPage(
                turn.apply(drawing.page()).height(),
                StruckWords.mark(
                        Stream.concat(
                                        body == null ? Stream.empty() : body.words().stream(),
                                        ticks.stream().filter(tick -> main == Direction.EAST))
                                .toList(),
                        rules),
                rules,
                drawing.shades().stream().map(turn).toList(),
                byDirection.values().stream()
                        .flatMap(other -> PrintedPage.of(0, other.words()).lines().stream())
                        .toList());
    }

    private static boolean areAll(List<COSBase> operands, float value) {
        return operands.stream()
                .allMatch(operand -> operand instanceof COSNumber number && number.floatValue() == value);
    }
}
