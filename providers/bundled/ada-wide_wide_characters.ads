package Ada.Wide_Wide_Characters with Pure is
end Ada.Wide_Wide_Characters;
