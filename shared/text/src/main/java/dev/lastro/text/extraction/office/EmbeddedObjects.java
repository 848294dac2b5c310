package dev.lastro.text.extraction.office;

import dev.lastro.text.extraction.document.ExtractedDocument;
import dev.lastro.text.extraction.document.Pictures;
import dev.lastro.text.extraction.document.Unread;
import dev.lastro.text.extraction.markup.XmlElement;
import java.util.stream.Stream;
import org.apache.poi.util.Units;

/** Charts and files inside an office file, which are not read. */
final class EmbeddedObjects {

    private EmbeddedObjects() {}

    /** Of a drawing in Word or Excel. A picture that does not give its size, in English metric units, is taken to be large. */
    static void warnOfThoseIn(XmlElement drawing, ExtractedDocument document) {
        if (drawing.is("object") || drawing.first("chart").exists()) {
            warn(document);
        }
        for (XmlElement picture :
                Stream.concat(drawing.find("pic"), drawing.find("imagedata")).toList()) {
            XmlElement size = picture.first("xfrm").child("ext");
            if (size.number("cx", 0) == 0) {
                Pictures.skipLarge(document);
            } else {
                Pictures.skip(Units.toPoints(size.number("cx", 0)), Units.toPoints(size.number("cy", 0)), document);
            }
        }
    }

    static void warn(ExtractedDocument document) {
        document.warn(Unread.Kind.EMBEDDED_UNREAD, "A chart or an embedded file was not read");
    }
}
