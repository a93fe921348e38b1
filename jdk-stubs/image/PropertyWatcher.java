import java.util.Properties;

/** Stands in for the system properties during the rehearsals, and tells the VM of each that is read. */
@SuppressWarnings("serial")
final class PropertyWatcher extends Properties {
    static void rehearse() {
        Properties watcher = new PropertyWatcher();
        watcher.putAll(System.getProperties());
        System.setProperties(watcher);
    }

    @Override
    public String getProperty(String name) {
        return (String) get(name);
    }

    @Override
    public Object get(Object name) {
        Object value = super.get(name);
        noteRead((String) name, (String) value);
        return value;
    }

    private static native void noteRead(String name, String value);
}
