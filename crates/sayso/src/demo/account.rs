pub const EMAIL: &str = "ada@example.test";

pub const PASSWORD: &str = "open-sesame-42";
