/** The least that a program does. It is started as a user's program is, from a folder on a class path. */
public final class LaunchRehearsal {
    public static void main(String[] arguments) {
        System.out.println("A line");
        System.out.print(new StringBuilder("A number: ").append(arguments.length).append('\n'));
    }
}
