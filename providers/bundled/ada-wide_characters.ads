package Ada.Wide_Characters with Pure is
end Ada.Wide_Characters;
