package dev.lastro.text.extraction.office;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.poi.hslf.usermodel.HSLFShape;
import org.apache.poi.hslf.usermodel.HSLFTextRun;
import org.apache.poi.sl.draw.DrawPaint;
import org.apache.poi.sl.usermodel.Background;
import org.apache.poi.sl.usermodel.GroupShape;
import org.apache.poi.sl.usermodel.PaintStyle;
import org.apache.poi.sl.usermodel.PictureShape;
import org.apache.poi.sl.usermodel.PlaceableShape;
import org.apache.poi.sl.usermodel.Shape;
import org.apache.poi.sl.usermodel.Sheet;
import org.apache.poi.sl.usermodel.SimpleShape;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.TableCell;
import org.apache.poi.sl.usermodel.TextRun;
import org.apache.poi.sl.usermodel.TextShape;
import org.apache.poi.xslf.usermodel.XSLFShape;
import org.apache.poi.xslf.usermodel.XSLFSheet;
import org.apache.poi.xslf.usermodel.XSLFTextRun;
import org.apache.xmlbeans.XmlObject;
import org.jspecify.annotations.Nullable;

/** Finds white text on a white slide, where no shape of the slide or of its masters is painted. */
final class SlideBackdrops {

    /** A slide, its layout and its master. */
    private static final int LAYERS = 3;

    /** Its number in a file of before 2007. */
    private static final int PATTERN_FILL = 1;

    /** In points: enough to write on. */
    private static final double THICK_LINE = 8;

    private static final List<String> EFFECTS =
            List.of("a:rPr/a:highlight", "a:rPr/a:ln/a:solidFill", "a:rPr/a:ln/a:gradFill", "a:rPr/a:effectLst/*");

    private final Slide<?, ?> slide;
    private final Rectangle2D wholeSlide;

    /** Null until a white run needs them. */
    private @Nullable List<Rectangle2D> paintedPlaces;

    SlideBackdrops(Slide<?, ?> slide) {
        this.slide = slide;
        this.wholeSlide = new Rectangle(slide.getSlideShow().getPageSize());
    }

    /** Text in a group or a table is taken to show, as is that of a shape without a place. */
    boolean isWhiteOnWhite(TextRun run, TextShape<?, ?> shape) {
        if (shape instanceof TableCell<?, ?> || shape.getParent() instanceof GroupShape<?, ?> || !isWhite(run)) {
            return false;
        }
        Rectangle2D place = shape.getAnchor();
        return place != null && !place.isEmpty() && paintedPlaces().stream().noneMatch(place::intersects);
    }

    private List<Rectangle2D> paintedPlaces() {
        if (paintedPlaces == null) {
            paintedPlaces = hasColouredBackground()
                    ? List.of(wholeSlide)
                    : layers().<Shape<?, ?>>flatMap(layer -> layer.getShapes().stream())
                            .filter(SlideBackdrops::isPainted)
                            .map(this::placeOf)
                            .toList();
        }
        return paintedPlaces;
    }

    /** POI looks up a master's background in the master's colours, though the slide or its layout may swap them. */
    private boolean hasColouredBackground() {
        Background<?, ?> background = slide.getBackground();
        return (background != null
                        && isFilled(background, background.getFillStyle().getPaint()))
                || layers().anyMatch(layer ->
                        layer instanceof XSLFSheet drawn && has(drawn.getXmlObject(), "*/a:overrideClrMapping"));
    }

    private Stream<Sheet<?, ?>> layers() {
        return Stream.<Sheet<?, ?>>iterate(slide, Objects::nonNull, Sheet::getMasterSheet)
                .limit(LAYERS);
    }

    private Rectangle2D placeOf(Shape<?, ?> shape) {
        boolean isTurned = shape instanceof PlaceableShape<?, ?> placed && placed.getRotation() != 0;
        return isTurned || hasThickLine(shape) || shape.getAnchor() == null ? wholeSlide : shape.getAnchor();
    }

    private static boolean isPainted(Shape<?, ?> shape) {
        return shape instanceof PictureShape<?, ?>
                || hasThickLine(shape)
                || !(shape instanceof SimpleShape<?, ?> simple)
                || isFilled(shape, simple.getFillStyle().getPaint());
    }

    private static boolean hasThickLine(Shape<?, ?> shape) {
        return shape instanceof SimpleShape<?, ?> simple
                && simple.getStrokeStyle().getLineWidth() >= THICK_LINE;
    }

    /** POI gives no paint for a pattern. */
    private static boolean isFilled(Shape<?, ?> shape, @Nullable PaintStyle paint) {
        return (paint != null && !isWhite(paint))
                || (shape instanceof XSLFShape drawn && has(drawn.getXmlObject(), "*/a:pattFill"))
                || (shape instanceof HSLFShape old && old.getFill().getFillType() == PATTERN_FILL);
    }

    private static boolean isWhite(TextRun run) {
        // A link has a colour of its own.
        if (!isWhite(run.getFontColor()) || run.getHyperlink() != null) {
            return false;
        }
        if (run instanceof XSLFTextRun drawn) {
            XSLFShape box = drawn.getParagraph().getParentShape();
            // POI lets the colour of a shape's style overrule that of its list levels.
            boolean isInDoubt =
                    has(box.getXmlObject(), "*/a:fontRef") && !has(drawn.getXmlObject(), "a:rPr/a:solidFill");
            return !isInDoubt && EFFECTS.stream().noneMatch(effect -> has(drawn.getXmlObject(), effect));
        }
        return run instanceof HSLFTextRun old && !old.isShadowed() && !old.isEmbossed();
    }

    private static boolean isWhite(@Nullable PaintStyle paint) {
        return paint instanceof PaintStyle.SolidPaint solid
                && Color.WHITE.equals(DrawPaint.applyColorTransform(solid.getSolidColor()));
    }

    private static boolean has(XmlObject element, String path) {
        return element.selectPath(
                                "declare namespace a='http://schemas.openxmlformats.org/drawingml/2006/main' ./" + path)
                        .length
                > 0;
    }
}
