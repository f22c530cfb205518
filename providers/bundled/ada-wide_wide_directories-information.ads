package Ada.Wide_Wide_Directories.Information is
end Ada.Wide_Wide_Directories.Information;
