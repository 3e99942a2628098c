public class Named {
    public static void main(String[] arguments) {
        System.out.println(System.getProperty("ONLINE_JUDGE", "own run command"));
    }
}
