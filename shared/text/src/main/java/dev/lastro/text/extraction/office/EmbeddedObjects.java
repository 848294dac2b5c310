package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.markup.XmlElement;
import org.apache.poi.util.Units;

/** Charts and files inside an office file, which are not read. */
final class EmbeddedObjects {

    private EmbeddedObjects() {}

    /** Of a drawing in Word or Excel. Its pictures are measured in English metric units. */
    static void warnOfThoseIn(XmlElement drawing, ExtractedDocument document) {
        if (drawing.is("object") || drawing.first("chart").exists()) {
            warn(document);
        }
        drawing.find("pic")
                .map(picture -> picture.first("xfrm").child("ext"))
                .forEach(size -> Pictures.skip(
                        Units.toPoints(size.number("cx", 0)), Units.toPoints(size.number("cy", 0)), document));
    }

    static void warn(ExtractedDocument document) {
        document.warn(Unread.Kind.EMBEDDED_UNREAD, "A chart or an embedded file was not read");
    }
}
