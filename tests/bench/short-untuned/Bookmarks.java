// A small tool: reads its settings from properties and its links from XML, resolves them, and logs what it skips.
import java.io.StringReader;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Properties;
import java.util.logging.*;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

public class Bookmarks {
    public static void main(String[] args) throws Exception {
        Properties settings = new Properties();
        settings.load(new StringReader("# where relative links start\nbase = https://example.org/docs/guide/\nleast.stars: 2\n"));
        Logger log = Logger.getLogger("bookmarks");
        log.setUseParentHandlers(false);
        StreamHandler handler = new StreamHandler(System.out, new Formatter() {
            @Override
            public String format(LogRecord record) {
                return record.getLevel() + ": " + formatMessage(record) + "\n";
            }
        });
        log.addHandler(handler);

        StringBuilder xml = new StringBuilder("<?xml version='1.0'?><links>");
        for (int number = 0; number < 30; number++) {
            xml.append("<link stars='").append(number * 7 % 5).append("' to='").append("../".repeat(number % 3)).append("page").append(number)
                    .append("?q=clay%20%26%20glaze'>Notes &amp; queries ").append(number).append("</link>");
        }
        NodeList links = DocumentBuilderFactory.newInstance().newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml + "</links>"))).getElementsByTagName("link");
        URI base = URI.create(settings.getProperty("base"));
        for (int index = 0; index < links.getLength(); index++) {
            Element link = (Element) links.item(index);
            URI target = base.resolve(link.getAttribute("to"));
            if (Integer.parseInt(link.getAttribute("stars")) < Integer.parseInt(settings.getProperty("least.stars"))) {
                log.log(Level.WARNING, "skipping {0}", target.getPath());
            } else {
                log.info(link.getTextContent() + " " + target.getPath() + " " + URLDecoder.decode(target.getRawQuery(), StandardCharsets.UTF_8));
            }
        }
        handler.flush();
    }
}
